export type { ItemWording } from "../documents";
