import { InputError, type Source } from "@/server/runtime/contract";
import type { SourceRecord } from "../source-record";
import {
  type Column,
  columnLabel,
  describeColumns,
  findDateColumn,
  findRatingColumn,
  listColumns,
  proposeTextColumns,
  resolveTextColumns,
} from "./columns";
import { LIMITS, tooMany } from "./records";
import { columnIndex, discoverTable, type Table } from "./table";
import { isBlank, parseDate, parseRating } from "./values";

export interface FeedbackRow {
  row: number;
  /** Its text cells that are not blank. */
  cells: { column: string; text: string }[];
  /** Those cells, one a line. */
  text: string;
  rating: number | null;
  date: string | null;
  /** An unquoted delimiter moved its cells, so none can be trusted. */
  unreadable: boolean;
}

export interface Feedback {
  source: SourceRecord;
  rows: FeedbackRow[];
  notes: string[];
}

export interface FeedbackFile {
  source: Source;
  /** Letters or header names. Left out or empty, they are proposed. */
  textColumns?: string[];
}

/** Reads a file as far as it can be read, for the preview too. `problem` says why no run can start. */
export function inspectFile(file: FeedbackFile): {
  table: Table;
  columns: Column[];
  feedback: Feedback;
  problem: string | null;
} {
  const { name, sha256 } = file.source;
  const table = discoverTable(file.source);
  if (table.rows.length === 0) {
    const has = table.layout.headerRows.length > 0 ? "a header but no rows under it" : "no rows";
    throw new InputError(`${name} has ${has}. Export the feedback again, and check the export's filters.`);
  }
  const columns = describeColumns(table);
  const chosen = file.textColumns?.length
    ? resolveTextColumns(columns, file.textColumns)
    : proposeTextColumns(columns);
  const others = columns.filter((column) => !chosen.includes(column));
  const { dateColumn, note } = findDateColumn(others, table);
  const source = {
    name,
    sha256,
    textColumns: chosen.map(({ column, name }) => ({ column, name })),
    ratingColumn: findRatingColumn(others),
    dateColumn,
    layout: table.layout,
  };
  const rows = feedbackRows(table, source);
  const textBytes = rows.reduce((total, { text }) => total + Buffer.byteLength(text), 0);
  if (textBytes > LIMITS.textMegabytes * 1024 * 1024)
    throw tooMany("MB in its text columns", LIMITS.textMegabytes);
  const notes = [...readingNotes(source, rows), ...(note ? [note] : [])];
  return { table, columns, feedback: { source, rows, notes }, problem: problemWith(name, columns, chosen) };
}

export function readFeedback(file: FeedbackFile): Feedback {
  const { feedback, problem } = inspectFile(file);
  if (problem) throw new InputError(problem);
  return feedback;
}

export function feedbackRows(
  table: Table,
  { textColumns, ratingColumn, dateColumn }: SourceRecord,
): FeedbackRow[] {
  const endsInText = textColumns.some(({ column }) => columnIndex(column) === table.layout.width - 1);
  return table.rows.map(({ row, cells: all, overflowed }) => {
    const cell = ({ column }: { column: string }) => all[columnIndex(column)] ?? "";
    const cells = textColumns
      .map((at) => ({ column: at.column, text: cell(at) }))
      .filter(({ text }) => !isBlank(text));
    const unreadable = overflowed && !endsInText;
    return {
      row,
      cells,
      text: cells.map(({ text }) => text.trim()).join("\n"),
      rating: ratingColumn && !unreadable ? parseRating(cell(ratingColumn), ratingColumn) : null,
      date: dateColumn && !unreadable ? parseDate(cell(dateColumn), dateColumn.dayFirst) : null,
      unreadable,
    };
  });
}

function problemWith(name: string, columns: Column[], chosen: Column[]): string | null {
  if (chosen.some(({ sample }) => sample.length > 0)) return null;
  const cause =
    chosen.length > 0
      ? `${name} has no text in column ${listColumns(chosen)}`
      : `No column of ${name} looks like written feedback`;
  return `${cause}. Choose the text columns, or upload an export that includes the comments. Its columns are ${listColumns(columns)}.`;
}

function readingNotes(
  { textColumns, ratingColumn, dateColumn, layout }: SourceRecord,
  rows: FeedbackRow[],
): string[] {
  const list = (numbers: number[]) => numbers.slice(0, 5).join(", ") + (numbers.length > 5 ? ", …" : "");
  const [header] = layout.headerRows;
  const unreadable = rows.filter((row) => row.unreadable).map(({ row }) => row);
  const uses = [
    `text from column ${textColumns.map(columnLabel).join(" and ")}`,
    ratingColumn && `ratings out of ${ratingColumn.scale} from ${columnLabel(ratingColumn)}`,
    dateColumn && `dates from ${columnLabel(dateColumn)}`,
  ];
  return [
    textColumns.length > 0 && `Taking ${uses.filter(Boolean).join(", ")}.`,
    header === undefined && `No header row was found, so the feedback starts at row ${layout.firstDataRow}.`,
    header !== undefined &&
      (header > 1 || layout.headerRows.length > 1) &&
      `The header is in row ${list(layout.headerRows)}; the feedback starts at row ${layout.firstDataRow}.`,
    layout.skippedRows.length > 0 &&
      `Left out as a repeated header or a footer: row ${list(layout.skippedRows)}.`,
    unreadable.length > 0 &&
      `Not analysed, for having more cells than the header: row ${list(unreadable)}. Put quotation marks around text that holds "${layout.delimiter}".`,
  ].filter((note) => typeof note === "string");
}
