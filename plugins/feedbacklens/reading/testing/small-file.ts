import { stringify } from "csv-stringify/sync";
import { read } from "./read";

export const TEXTS = ["The seat is loose, again", "No bikes near the station", "Brakes squeak on every hill"];
export const HEADER = ["id", "review", "rating", "date"];
export const ROWS = TEXTS.map((text, index) => [index + 1, text, index + 2, `2025-04-2${index}`]);
export const csv = (rows, options = {}) => stringify(rows, options);
export const CLEAN = csv([HEADER, ...ROWS]);
export const textsOf = async (text, textColumns?, name?) =>
  (await read(text, { textColumns }, name)).rows.map((row) => row.text);
export const chosen = async (rows) => (await read(csv(rows))).source.textColumns.map(({ column }) => column);
