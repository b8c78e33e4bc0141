import { z } from "zod";
import { defineTask, defineTool, type ToolContext } from "@/server/runtime/contract";
import { fileOf, type Input } from "../input";
import { excerpt } from "../language/excerpts";
import { lineOf } from "../publishing/analysis";
import { figuresOf } from "../publishing/figures";
import { columnLabel } from "../reading/columns";
import { type FeedbackFile, type FeedbackRow, readFeedback } from "../reading/feedback";
import { rowsOfTheme } from "../themes/draft";
import { chooseQuotes } from "../themes/quotes";
import { select, selectionSchema } from "./selection";
import { corpusOf, type Material, materialOf, TIMEOUT_MS } from "./shared";

// A page of rows holds about this many characters, however many rows are asked for.
const PAGE_CHARACTERS = 8_000;
const limit = (usual: number) => z.int().min(1).max(50).default(usual);

function show({ row, rating, date, text }: FeedbackRow, rowsOnPage: number) {
  return {
    row,
    rating: rating ?? undefined,
    date: date ?? undefined,
    text: excerpt(text, Math.floor(PAGE_CHARACTERS / Math.max(2, rowsOnPage))),
  };
}

const readArguments = z.strictObject({ fromRow: z.int().min(1).default(1), limit: limit(15) });

export const readTask = defineTask(
  "read",
  ({ file, fromRow, limit }: { file: FeedbackFile } & z.infer<typeof readArguments>) => {
    const { source, rows, notes } = readFeedback(file);
    const rest = rows.filter(({ row, text, unreadable }) => row >= fromRow && text !== "" && !unreadable);
    const page = rest.slice(0, limit);
    const output = {
      totalRows: rows.length,
      lastRow: rows.at(-1)?.row,
      textColumns: source.textColumns.map((column) => excerpt(columnLabel(column), 80)),
      ratingScale: source.ratingColumn?.scale ?? null,
      hasDates: source.dateColumn !== null,
      rows: page.map((row) => show(row, page.length)),
      nextRow: rest[limit]?.row ?? null,
    };
    return { notes, output };
  },
);

export const readFeedbackTool = defineTool({
  name: "read_feedback",
  description:
    "Reads the file: its size, its text columns and a page of its rows. Pass nextRow as fromRow to go on.",
  arguments: readArguments,
  effect: "read",
  timeoutMs: TIMEOUT_MS,
  async run(args, context: ToolContext<Input>) {
    const { notes, output } = await context.compute(readTask, { file: await fileOf(context), ...args });
    if (args.fromRow === 1) for (const note of notes) context.note(note);
    return output;
  },
});

/** A tool that changes nothing, and the task that does its work. */
function defineLookup<Arguments>(
  tool: { name: string; description: string; arguments: z.ZodType<Arguments> },
  answer: (args: Arguments, material: Material) => unknown,
) {
  const task = defineTask(tool.name, ({ args, material }: { args: Arguments; material: Material }) =>
    answer(args, material),
  );
  const run = async (args: Arguments, context: ToolContext<Input>) =>
    context.compute(task, { args, material: await materialOf(context) });
  return { task, tool: defineTool({ ...tool, effect: "read", timeoutMs: TIMEOUT_MS, run }) };
}

export const searchFeedback = defineLookup(
  {
    name: "search_feedback",
    description:
      "Finds the rows that meet every condition given, and returns their total and a page of them.",
    arguments: selectionSchema.extend({ offset: z.int().min(0).default(0), limit: limit(20) }),
  },
  ({ offset, limit, ...selection }, { file, draft }) => {
    const matches = select(corpusOf(file), draft, selection);
    const page = matches.slice(offset, offset + limit);
    return {
      total: matches.length,
      rows: page.map(({ row }) => ({ ...show(row, page.length), kind: row.kind })),
      nextOffset: offset + limit < matches.length ? offset + limit : null,
    };
  },
);

export const countCategories = defineLookup(
  {
    name: "count_categories",
    description:
      "Counts the rows with text, or those that meet the conditions, by kind, sentiment and theme.",
    arguments: selectionSchema,
  },
  (selection, { file, draft }) => {
    const rows = select(corpusOf(file), draft, selection).map(({ row }) => row);
    const numbers = new Set(rows.map(({ row }) => row));
    const themes = draft.themes
      .map((theme) => ({
        id: theme.id,
        name: theme.name,
        count: [...rowsOfTheme(theme)].filter((row) => numbers.has(row)).length,
      }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
    return { ...figuresOf(rows.map((row) => lineOf(row, []))), largestThemes: themes.slice(0, 20) };
  },
);

export const extractEvidence = defineLookup(
  {
    name: "extract_evidence",
    description:
      "Cuts varied quotes from the rows that meet the conditions, such as one theme's. To cite one, pass its id to edit_themes.",
    arguments: selectionSchema.extend({ limit: z.int().min(1).max(20).default(8) }),
  },
  ({ limit, ...selection }, { file, draft }) => {
    const matches = select(corpusOf(file), draft, selection);
    const statements = matches.flatMap((match) => match.statements);
    const specificFirst = statements.toSorted((a, b) => Number(b.specific) - Number(a.specific));
    // Within one row, the choice is between its sentences.
    const quotes =
      matches.length === 1
        ? statements.filter(({ quotable }) => quotable).slice(0, limit)
        : chooseQuotes(specificFirst, limit);
    return {
      matchingRows: matches.length,
      quotes: quotes.map(({ id, row, text }) => ({ id, row, quote: text })),
    };
  },
);
