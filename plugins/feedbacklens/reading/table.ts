import { decodeText, InputError, type Source } from "@/server/runtime/contract";
import type { Layout } from "../source-record";
import { detectDelimiter } from "./delimiter";
import { detectLayout } from "./layout";
import {
  LIMITS,
  readRecords,
  splitSeparatorLine,
  type TableRow,
  tooMany,
  UnclosedQuoteError,
} from "./records";

export interface DataRow extends TableRow {
  /** It had more cells than the header, and its last cell now holds them all. */
  overflowed: boolean;
}

export interface Table {
  layout: Layout;
  /** One for each column; empty where it has no header. */
  names: string[];
  rows: DataRow[];
}

export function columnLetter(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetter(Math.floor(index / 26) - 1) + letter;
}

export function columnIndex(letters: string): number {
  return [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

/** Works out how the file is laid out, and reads it so. */
export function discoverTable(source: Source): Table {
  const { declared, body } = decode(source);
  const delimiter = declared ?? detectDelimiter(body);
  const read = (quoted: boolean) => {
    const records = readRecords(body, { delimiter, quoted });
    return { records, table: assemble(records, detectLayout(records, { delimiter, quoted })) };
  };
  try {
    return read(true).table;
  } catch (error) {
    if (!(error instanceof UnclosedQuoteError) || delimiter !== "\t") throw error;
    // Many programs write tab-separated text with no quoting at all. Then every line is a whole row.
    const { records, table } = read(false);
    if (records.some(({ cells }) => cells.length !== table.layout.width)) throw error;
    return table;
  }
}

/** Reads the file as an analysis recorded it, guessing nothing. */
export function readTable(source: Source, layout: Layout): Table {
  return assemble(readRecords(decode(source).body, layout), layout);
}

function decode(source: Source) {
  if (source.bytes.length > LIMITS.megabytes * 1024 * 1024) throw tooMany("MB", LIMITS.megabytes);
  const text = decodeText(source);
  if (/^\s*(?:[[{]\s*["{]|<(?:\?xml|!doctype|html))/i.test(text.slice(0, 1_000))) {
    throw new InputError(`${source.name} holds JSON, XML or HTML, not a table. Export the feedback as CSV.`);
  }
  return splitSeparatorLine(text);
}

function assemble(records: TableRow[], layout: Layout): Table {
  const skipped = new Set(layout.skippedRows);
  const rows = records
    .filter(({ row }) => row >= layout.firstDataRow && !skipped.has(row))
    .map((record) => fold(record, layout));
  if (rows.length > LIMITS.rows) throw tooMany("rows", LIMITS.rows);
  const headers = records.filter(({ row }) => layout.headerRows.includes(row)).map(({ cells }) => cells);
  const used = [...headers, ...rows.map(({ cells }) => cells)].reduce(
    (most, cells) => Math.max(most, cells.findLastIndex((cell) => cell.trim() !== "") + 1),
    0,
  );
  return { layout, names: columnNames(headers, used), rows };
}

function fold({ row, cells }: TableRow, { width, delimiter }: Layout): DataRow {
  const used = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (used <= width) return { row, cells: cells.slice(0, used), overflowed: false };
  // The parser drops the space that a writer puts after a comma.
  const last = cells.slice(width - 1, used).join(`${delimiter} `);
  return { row, cells: [...cells.slice(0, width - 1), last], overflowed: true };
}

function columnNames([first = [], second, third]: string[][], width: number): string[] {
  const tidy = (name = "") => name.replace(/\s+/g, " ").trim();
  let question = "";
  return Array.from({ length: width }, (_, column) => {
    if (!second) return tidy(first[column]);
    // Qualtrics: ids, then the wording. SurveyMonkey: a question above its first column, then its parts.
    if (third) return tidy(second[column]) || tidy(first[column]);
    question = tidy(first[column]) || question;
    const part = tidy(second[column]).replace(/^(open-ended )?response$/i, "");
    return part ? `${question} - ${part}` : question;
  });
}
