import { InputError } from "@/server/runtime/contract";

export const MEGABYTE = 2 ** 20;

export const LIMITS = {
  /** Of a file, and of a workbook once it is unzipped. */
  megabytes: 256,
  /** As many as Excel holds. */
  rows: 1_048_576,
  /** Blank lines are no rows, but take time to read. */
  lines: 4_000_000,
  columns: 5_000,
  cellCharacters: 100_000,
  rowMegabytes: 4,
  /** The workbook library's time grows with the square of a sheet's rows, and it fails at a million. */
  sheetRows: 250_000,
  /** A workbook is held whole, with the empty cells between those in use. */
  workbookCells: 30_000_000,
  /** In a version or segment column. Later values count as blank. */
  groups: 5_000,
};

export function tooMany(what: string, limit: number): InputError {
  return new InputError(`The file has more than ${limit.toLocaleString("en")} ${what}. Upload a part of it.`);
}

export function refuseOversized(row: number, cells: string[]): void {
  if (cells.length > LIMITS.columns && cells.slice(LIMITS.columns).some(Boolean)) {
    throw tooMany("columns", LIMITS.columns);
  }
  if (cells.some((cell) => cell.length > LIMITS.cellCharacters)) {
    const limit = LIMITS.cellCharacters.toLocaleString("en");
    throw new InputError(`Row ${row} has a cell of more than ${limit} characters. Shorten or remove it.`);
  }
}
