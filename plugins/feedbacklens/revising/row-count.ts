import { figure } from "../publishing/wording/numbers";

export const rowCount = (count: number) => `${figure(count)} row${count === 1 ? "" : "s"}`;
