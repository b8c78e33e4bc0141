import type { Layout, NamedColumn } from "../source-record";
import { type Heading, headingsOf } from "./column-names";
import { FOOTER_ROWS, findFooters } from "./footers";
import { columnLetter, type Grid, type GridRow } from "./grid";
import { filled, findHeader } from "./header";
import { isBlank } from "./values";

// Layout and columns are worked out from this much of a file, so that a preview is quick at any size.
const HEAD = { rows: 20_000, characters: 4_000_000 };
const SAMPLE_CELLS = 500;

export interface DataRow extends GridRow {
  /** It had more cells than the header, and its last cell now holds them all. */
  overflowed: boolean;
}

export interface Column extends NamedColumn, Heading {
  /** Cells that are not blank, trimmed, from all over the head. */
  sample: string[];
}

/** What the head of a grid shows of it. */
export interface Table {
  grid: Grid;
  /** All but `skippedRows`, which only a pass over the whole can find. */
  layout: Omit<Layout, "skippedRows">;
  /** The head's rows under the header. */
  head: GridRow[];
  /** How much of the file the head is, from 0 to 1. */
  done: number;
  columns: Column[];
  repeatsHeader(record: GridRow): boolean;
}

export async function surveyTable(grid: Grid, headerRow: number | undefined): Promise<Table> {
  const { records, done } = await headOf(grid);
  const { headers, dataStart } = findHeader(records, headerRow);
  const head = records.slice(dataStart);
  const layout = {
    ...grid.format,
    width: widthOf(headers, head),
    headerRows: headers.map(({ row }) => row),
    firstDataRow: head[0]?.row ?? (records.at(-1)?.row ?? 0) + 1,
  };
  // Files that were joined end to end may each have brought a byte-order mark, which `trim` removes.
  const repeatsHeader = (record: GridRow) =>
    headers.some(({ cells }) => cells.every((name, at) => name.trim() === (record.cells[at] ?? "").trim()));
  // A total would pass for a rating of 4,000.
  const footers = done === 1 ? findFooters(head.slice(-FOOTER_ROWS), head, []) : [];
  const rows = head
    .filter((record) => !repeatsHeader(record) && !footers.includes(record))
    .map((record) => fold(record, layout));
  return { grid, layout, head, done, columns: describeColumns(headers, rows), repeatsHeader };
}

async function headOf(grid: Grid): Promise<{ records: GridRow[]; done: number }> {
  const records: GridRow[] = [];
  let characters = 0;
  for await (const { rows, done } of grid.batches()) {
    for (const record of rows) {
      records.push(record);
      for (const cell of record.cells) characters += cell.length + 1;
    }
    if (records.length >= HEAD.rows || characters >= HEAD.characters) return { records, done };
  }
  return { records, done: 1 };
}

function widthOf(headers: GridRow[], data: GridRow[]): number {
  const widest = (rows: GridRow[]) => rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  if (headers.length === 0) return widest(data);
  // Where every row is wider by the same count, it is the header that lacks its last names.
  const isEven = data.length >= 5 && data.every((record) => record.cells.length === data[0]?.cells.length);
  return Math.max(
    widest(headers),
    isEven && headers.every((header) => filled(header).length > 2) ? widest(data) : 1,
  );
}

export function fold(
  { row, cells }: GridRow,
  { width, delimiter }: Pick<Layout, "width" | "delimiter">,
): DataRow {
  const used = cells.length <= width ? 0 : usedBy(cells);
  if (used <= width) return { row, cells, overflowed: false };
  // The parser drops the space that a writer puts after a comma.
  const last = cells.slice(width - 1, used).join(`${delimiter} `);
  return { row, cells: [...cells.slice(0, width - 1), last], overflowed: true };
}

export function usedBy(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

function describeColumns(headers: GridRow[], rows: DataRow[]): Column[] {
  const width = [...headers, ...rows].reduce((most, { cells }) => Math.max(most, usedBy(cells)), 0);
  const cellsOf = Array.from({ length: width }, (): string[] => []);
  for (const { cells } of rows) {
    cells.forEach((cell, index) => {
      if (!isBlank(cell)) cellsOf[index]?.push(cell.trim());
    });
  }
  return headingsOf(headers, width).map((heading, index) => ({
    ...heading,
    column: columnLetter(index),
    sample: spread(cellsOf[index] ?? [], SAMPLE_CELLS),
  }));
}

/** One item from each even stretch, at an offset that no repeating pattern in the rows keeps time with. */
export function spread<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  const stride = items.length / most;
  return Array.from({ length: most }, (_, at) => Math.floor((at + ((at * 0.618034) % 1)) * stride)).flatMap(
    (index) => items.slice(index, index + 1),
  );
}

export function share(cells: string[], test: (cell: string) => boolean): number {
  return cells.filter(test).length / Math.max(1, cells.length);
}
