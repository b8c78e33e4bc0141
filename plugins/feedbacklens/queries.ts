import {
  defineQuery,
  defineTask,
  InputError,
  type ReadContext,
  type Source,
} from "@/server/runtime/contract";
import { ANALYSIS_PATH, analysisSchema, ROWS_PATH, type SourceRecord } from "./documents";
import type { Input } from "./input";
import { readLines, withoutFormulaGuard } from "./publishing/rows-file";
import { type SourceRow, sourceRowArguments, type ThemeRows, themeRowsArguments } from "./query-shapes";
import { columnLetter, readTable } from "./reading/table";

async function documentOf({ workspace }: ReadContext<Input>, path: string): Promise<string> {
  const text = await workspace.read(path);
  if (text === undefined) throw new InputError("This run has no analysis yet.");
  return text;
}

const analysisOf = async (context: ReadContext<Input>) =>
  analysisSchema.parse(JSON.parse(await documentOf(context, ANALYSIS_PATH)));

export const sourceRowTask = defineTask(
  "source_row",
  ({ source, record, row }: { source: Source; record: SourceRecord; row: number }): SourceRow => {
    const { names, rows } = readTable(source, record.layout);
    const found = rows.find((candidate) => candidate.row === row);
    if (!found) throw new InputError(`Row ${row} of ${record.name} holds no feedback.`);
    const cells = names.map((name, index) => {
      const column = columnLetter(index);
      return {
        column,
        name,
        text: found.cells[index] ?? "",
        analysed: record.textColumns.some((chosen) => chosen.column === column),
      };
    });
    return { row, cells };
  },
);

export const themeRowsTask = defineTask(
  "theme_rows",
  ({
    csv,
    themeId,
    offset,
    limit,
  }: {
    csv: string;
    themeId: string;
    offset: number;
    limit: number;
  }): ThemeRows => {
    const lines = readLines(csv).filter(({ themeIds }) => themeIds.includes(themeId));
    const rows = lines
      .slice(offset, offset + limit)
      .map(({ row, text, kind, sentiment, rating, date, themeIds }) => ({
        row,
        text: withoutFormulaGuard(text),
        kind,
        sentiment,
        rating,
        date,
        themeIds,
      }));
    return { total: lines.length, rows };
  },
);

export const queries = {
  source_row: defineQuery({
    arguments: sourceRowArguments,
    async run({ row }, context: ReadContext<Input>) {
      const { source: record } = await analysisOf(context);
      return context.compute(sourceRowTask, { source: await context.source(), record, row });
    },
  }),
  theme_rows: defineQuery({
    arguments: themeRowsArguments,
    async run(args, context: ReadContext<Input>) {
      const { themes } = await analysisOf(context);
      if (!themes.some(({ id }) => id === args.themeId))
        throw new InputError(`This run has no theme "${args.themeId}".`);
      return context.compute(themeRowsTask, { csv: await documentOf(context, ROWS_PATH), ...args });
    },
  }),
};
