import { CsvError, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import { InputError } from "@/server/runtime/contract";
import type { Batch, Format, GridRow } from "./grid";
import { LIMITS, MEGABYTE, refuseOversized, tooMany } from "./limits";

// For a file with one cell a line: text never holds it.
const NO_DELIMITER = "\0\0";

type Dialect = Pick<Format, "delimiter" | "quoted">;

export class UnclosedQuoteError extends InputError {
  constructor(row: number) {
    super(
      `Row ${row} opens a quotation mark (") that is not properly closed, so the rows after it cannot be told apart. Close or remove it, or export the file again if it was cut short.`,
    );
  }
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
export function sampleRecords(opening: string, delimiter: string): string[][] {
  return parse(opening, {
    ...options({ delimiter, quoted: true }),
    skip_records_with_error: true,
    skip_records_with_empty_values: true,
    to: 200,
  });
}

/** A batch of rows for each piece of text. */
export async function* parseDelimited(
  pieces: Iterable<{ text: string; done: number }>,
  dialect: Dialect,
): AsyncGenerator<Batch> {
  // With no delimiter, a spreadsheet's padding (",,,") is left in the cell.
  const content = dialect.delimiter === null ? /[^\s,;|]/ : /\S/;
  const rows: GridRow[] = [];
  let row = -1;
  // The text that the parser has been given, from `windowStart`, and where its next record begins.
  let window = Buffer.alloc(0);
  let windowStart = 0;
  let recordStart = 0;
  const parser = new Parser({
    ...options(dialect),
    on_record(cells, { bytes: end }) {
      row += 1;
      if (
        cells.some(hasLineBreak) &&
        !closesItsQuotes(window.toString("utf8", recordStart - windowStart, end - windowStart), dialect)
      ) {
        throw new UnclosedQuoteError(row);
      }
      recordStart = end;
      if (row > LIMITS.lines) throw tooMany("lines", LIMITS.lines);
      refuseOversized(row, cells);
      if (cells.some((cell) => content.test(cell))) rows.push({ row, cells });
      return null;
    },
  });
  const step = (act: (callback: (error?: unknown) => void) => void) =>
    new Promise<void>((resolve, reject) =>
      act((error) => {
        if (!error) resolve();
        else reject(error instanceof CsvError ? new UnclosedQuoteError(row + 1) : error);
      }),
    );
  // Each error also reaches the callback of the step that met it.
  parser.on("error", () => {});
  for (const { text, done } of pieces) {
    const bytes = Buffer.from(windowStart + window.length === 0 ? rowZero(text, dialect) + text : text);
    window = Buffer.concat([window.subarray(recordStart - windowStart), bytes]);
    windowStart = recordStart;
    await step((callback) => parser.write(bytes, callback));
    if (windowStart + window.length - recordStart > LIMITS.rowMegabytes * MEGABYTE) {
      if (dialect.quoted && window.includes("\n", recordStart - windowStart))
        throw new UnclosedQuoteError(row + 1);
      throw new InputError(`Row ${row + 1} is longer than ${LIMITS.rowMegabytes} MB. Shorten or remove it.`);
    }
    if (done === 1) await step((callback) => parser.end(callback));
    yield { rows: rows.splice(0), done };
  }
}

/**
 * A blank row of the usual width. The parser builds an error, and drops it, for each row whose width is
 * not the first one's, so a title on top would double the time that a file takes.
 */
function rowZero(opening: string, { delimiter }: Dialect): string {
  if (delimiter === null) return "\n";
  const widths = sampleRecords(opening, delimiter).map((cells) => cells.length);
  const usual = widths.sort((a, b) => a - b)[widths.length >> 1] ?? 1;
  return `${delimiter.repeat(usual - 1)}\n`;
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
