import {
  defineQuery,
  defineTask,
  InputError,
  type Preview,
  type ReadContext,
  type Source,
  type SourceContext,
  type ToolContext,
} from "@/server/runtime/contract";
import { dayOf } from "../days";
import { CategoryBuilder, TextColumnBuilder } from "../rows/columns";
import { pack } from "../rows/pack";
import { ROWS_INDEX, type Rows, textOf, unpackRows } from "../rows/rows";
import type { SourceRecord } from "../source-record";
import { feedbackRows, readFeedback } from "./feedback";
import type { ReadingOptions } from "./options";
import { previewTask } from "./preview";
import { type SourceRow, sourceRowArguments } from "./source-row-shape";
import { columnIndex, columnLetter, discoverTable, readTable } from "./table";

export async function readRows(source: Source, options: ReadingOptions): Promise<Rows> {
  const feedback = readFeedback({ source, textColumns: options.textColumns });
  const { names } = readTable(source, feedback.source.layout);
  const at = (index: number) => ({ column: columnLetter(index), name: names[index] ?? "" });
  const named = (test: (name: string) => boolean) => (names.some(test) ? at(names.findIndex(test)) : null);
  const record = {
    ...feedback.source,
    translationColumns: feedback.source.textColumns.map(({ name }) =>
      named((other) => other === `Translated ${name}`),
    ),
    customerColumn: named((name) => /^(author|customer|user ?name)$/i.test(name)),
    versionColumn: named((name) => /version/i.test(name)),
    votesColumn: named((name) => /votes|thumbs/i.test(name)),
    revenueColumn: named((name) => /^(revenue|mrr|arr)$/i.test(name)),
    segmentColumns: names.flatMap((name, index) => (/^(country|device|plan)$/i.test(name) ? at(index) : [])),
  };
  return { ...(await rereadRows(source, record)), notes: feedback.notes };
}

/** Reads the file as an analysis recorded it, guessing nothing. */
export async function rereadRows(source: Source, record: SourceRecord): Promise<Rows> {
  const table = readTable(source, record.layout);
  const rows = feedbackRows(table, record);
  const cellsOf = (at: { column: string } | null) =>
    table.rows.map(({ cells }) => (at && cells[columnIndex(at.column)]) || "");
  const texts = (values: string[]) => {
    const builder = new TextColumnBuilder();
    for (const value of values) builder.add(value);
    return builder.finish();
  };
  const category = (at: { column: string } | null) => {
    const builder = new CategoryBuilder();
    for (const value of cellsOf(at)) builder.add(value.trim());
    return builder.finish();
  };
  return {
    source: record,
    notes: [],
    count: rows.length,
    number: Uint32Array.from(rows, ({ row }) => row),
    unreadable: Uint8Array.from(rows, ({ unreadable }) => Number(unreadable)),
    cells: record.textColumns.map(({ column }) =>
      texts(rows.map(({ cells }) => cells.find((cell) => cell.column === column)?.text ?? "")),
    ),
    translations: record.translationColumns.map((at) => at && texts(cellsOf(at))),
    rating: Float64Array.from(rows, ({ rating }) => rating ?? Number.NaN),
    day: Float64Array.from(rows, ({ date }) => dayOf(date ?? "")),
    votes: Float64Array.from(cellsOf(record.votesColumn), Number.parseFloat),
    revenue: Float64Array.from(cellsOf(record.revenueColumn), Number.parseFloat),
    customer: category(record.customerColumn).codes,
    version: record.versionColumn && category(record.versionColumn),
    segments: record.segmentColumns.map(category),
  };
}

const readTask = defineTask("read_rows", async (file: { source: Source; options: ReadingOptions }) =>
  pack(await readRows(file.source, file.options)),
);

const sourceRowTask = defineTask(
  "source_row",
  ({ source, record, row }: { source: Source; record: SourceRecord; row: number }): SourceRow => {
    const { names, rows } = discoverTable(source);
    const found = rows.find((candidate) => candidate.row === row);
    if (!found) throw new InputError(`Row ${row} of ${record.name} holds no feedback.`);
    const cells = names.map((name, index) => ({
      column: columnLetter(index),
      name,
      text: found.cells[index] ?? "",
      analysed: record.textColumns.some(({ column }) => column === columnLetter(index)),
    }));
    return { row, cells };
  },
);

export const readingTasks = [previewTask, readTask, sourceRowTask];

export async function packedRowsOf(context: ReadContext<ReadingOptions>): Promise<Uint8Array> {
  const stored = await context.workspace.readBytes(ROWS_INDEX);
  return stored ?? context.compute(readTask, { source: await context.source(), options: context.input });
}

export async function storeRows(context: ToolContext<ReadingOptions>): Promise<Uint8Array> {
  const stored = await context.workspace.readBytes(ROWS_INDEX);
  if (stored) return stored;
  const packed = await packedRowsOf(context);
  context.workspace.write(ROWS_INDEX, packed);
  for (const note of unpackRows(packed).notes) context.note(note);
  return packed;
}

export async function previewFile(
  context: SourceContext & { input: ReadingOptions },
): Promise<{ preview: Preview; size: { rows: number; sampleTexts: string[] } }> {
  const source = await context.source();
  const preview = await context.compute(previewTask, { source, textColumns: context.input.textColumns });
  if (preview.problem) return { preview, size: { rows: 0, sampleTexts: [] } };
  const rows = unpackRows(await context.compute(readTask, { source, options: context.input }));
  const sampleTexts = Array.from({ length: Math.min(200, rows.count) }, (_, index) => textOf(rows, index));
  return { preview, size: { rows: rows.count, sampleTexts } };
}

export const sourceRowQuery = defineQuery({
  arguments: sourceRowArguments,
  async run({ row }, context: ReadContext<ReadingOptions>) {
    const { source: record } = unpackRows(await packedRowsOf(context));
    return context.compute(sourceRowTask, { source: await context.source(), record, row });
  },
});
