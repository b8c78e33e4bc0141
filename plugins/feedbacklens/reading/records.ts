import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "@/server/runtime/contract";
import type { Layout } from "../source-record";

export const LIMITS = {
  megabytes: 50,
  textMegabytes: 25,
  rows: 200_000,
  columns: 5_000,
  cellCharacters: 100_000,
};
// Blank rows are not feedback, but a spreadsheet can pad a file with a million of them.
const MAX_LINES = 1_100_000;
// Room for titles, headers and footers, which are not known yet.
const MAX_RECORDS = LIMITS.rows + 1_000;
// For a file with one cell a line: text never holds it.
const NO_DELIMITER = "\0\0";
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)/i;

export type Dialect = Pick<Layout, "delimiter" | "quoted">;

/** A row that is not blank, with its number as a spreadsheet shows it. */
export interface TableRow {
  row: number;
  cells: string[];
}

export class UnclosedQuoteError extends InputError {
  constructor(row: number) {
    super(
      `Row ${row} opens a quotation mark (") that is not properly closed, so the rows after it cannot be told apart. Close or remove it, or export the file again if it was cut short.`,
    );
  }
}

export function tooMany(what: string, limit: number): InputError {
  return new InputError(`The file has more than ${limit.toLocaleString("en")} ${what}. Upload a part of it.`);
}

/** Excel obeys a first line such as `sep=;` and does not show it, so it has no row number. */
export function splitSeparatorLine(text: string): { declared: string | undefined; body: string } {
  const match = SEPARATOR_LINE.exec(text);
  return { declared: match?.[1], body: text.slice(match?.[0].length ?? 0) };
}

function options({ delimiter, quoted }: Dialect) {
  return {
    delimiter: delimiter ?? NO_DELIMITER,
    record_delimiter: ["\r\n", "\n", "\r"],
    quote: quoted ? '"' : null,
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
  };
}

/** The first rows, however they are quoted, for telling one delimiter from another. */
export function sampleRecords(body: string, delimiter: string): string[][] {
  const records = parse(body.slice(0, 256 * 1024), {
    ...options({ delimiter, quoted: true }),
    skip_records_with_error: true,
    skip_records_with_empty_values: true,
    to: 200,
  });
  return records;
}

export function readRecords(body: string, dialect: Dialect): TableRow[] {
  const rows: TableRow[] = [];
  const bytes = Buffer.from(body);
  // With no delimiter, a spreadsheet's padding (",,,") is left in the cell.
  const content = dialect.delimiter === null ? /[^\s,;|]/ : /\S/;
  let row = 0;
  let offset = 0;
  try {
    parse(bytes, {
      ...options(dialect),
      on_record(cells, { bytes: end }) {
        row += 1;
        if (cells.some(hasLineBreak) && !closesItsQuotes(bytes.toString("utf8", offset, end), dialect)) {
          throw new UnclosedQuoteError(row);
        }
        offset = end;
        if (cells.some((cell) => content.test(cell))) rows.push({ row, cells });
        if (row > MAX_LINES || rows.length > MAX_RECORDS) throw tooMany("rows", LIMITS.rows);
        refuseOversized(row, cells);
        return null;
      },
    });
  } catch (error) {
    if (error instanceof CsvError) throw new UnclosedQuoteError(row + 1);
    throw error;
  }
  return rows;
}

function refuseOversized(row: number, cells: string[]): void {
  if (cells.length > LIMITS.columns && cells.slice(LIMITS.columns).some(Boolean)) {
    throw tooMany("columns", LIMITS.columns);
  }
  if (cells.some((cell) => cell.length > LIMITS.cellCharacters)) {
    const limit = LIMITS.cellCharacters.toLocaleString("en");
    throw new InputError(`Row ${row} has a cell of more than ${limit} characters. Shorten or remove it.`);
  }
}

function hasLineBreak(text: string): boolean {
  return /[\r\n]/.test(text);
}

/**
 * A stray quote within a line is harmless. One left open runs on to the next quote in the file and
 * swallows the rows between, which shows as a many-line cell that goes on after its closing quote.
 */
function closesItsQuotes(record: string, { delimiter }: Dialect): boolean {
  const ends = (character: string | undefined) =>
    character === undefined || character === delimiter || hasLineBreak(character);
  const undoubled = record.replaceAll('""', "");
  let at = 0;
  while (at < undoubled.length) {
    while (undoubled[at] === " ") at += 1;
    if (undoubled[at] === '"') {
      const close = undoubled.indexOf('"', at + 1);
      if (close === -1) return false;
      if (hasLineBreak(undoubled.slice(at, close)) && !ends(undoubled[close + 1])) return false;
      at = close + 1;
    }
    while (!ends(undoubled[at])) at += 1;
    at += 1;
  }
  return true;
}
