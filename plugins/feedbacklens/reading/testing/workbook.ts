import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeXlsxFile from "write-excel-file/node";

type Cell = string | number | boolean | Date | null;

export function workbookOf(sheets: Record<string, Cell[][]>): Promise<Uint8Array> {
  const cellOf = (value: Cell) => (value instanceof Date ? { value, type: Date, format: "m/d/yy" } : value);
  return writeXlsxFile(
    Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cellOf)) })),
  ).toBuffer();
}

/** The workbook with one of its parts rewritten. */
export function edited(workbook: Uint8Array, path: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(workbook);
  return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path] ?? new Uint8Array()))) });
}
