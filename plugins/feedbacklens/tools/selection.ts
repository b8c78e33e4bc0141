import { z } from "zod";
import { ToolError } from "@/server/runtime/contract";
import { kindSchema, sentimentSchema } from "../documents";
import type { AnnotatedRow, Corpus, Statement } from "../language/annotate";
import { maskPersonalData } from "../language/excerpts";
import { HAN } from "../language/words";
import { type Draft, rowsOfTheme } from "../themes/draft";
import { themeById } from "./shared";

const phrases = z.array(z.string().trim().min(1).max(100)).max(30).optional();

/** One way to pick rows, for searching, counting, quoting and defining a theme alike. */
export const selectionSchema = z.strictObject({
  anyOf: phrases.describe(
    'The row has at least one of these. A phrase matches from the start of a word, in any case: "crash" finds "Crashes".',
  ),
  allOf: phrases.describe("The row has each of these."),
  noneOf: phrases.describe("The row has none of these."),
  rows: z.array(z.int()).max(2_000).optional().describe("Only these row numbers."),
  themeIds: z.array(z.string()).optional().describe("Only rows in any of these themes."),
  unthemed: z.boolean().optional().describe("Only rows that say something specific and are in no theme."),
  kinds: z.array(kindSchema).optional(),
  sentiment: sentimentSchema.optional(),
  maxRating: z.number().optional(),
  since: z.iso.date().optional().describe("Only rows of this day or later."),
});

export type Selection = z.infer<typeof selectionSchema>;

export interface Match {
  row: AnnotatedRow;
  /** Its sentences that the selection is about. */
  statements: Statement[];
}

// Masked, so that a search cannot be used to spell out what a model may not read.
const searchable = (text: string) =>
  maskPersonalData(text).toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

function matcher(phrase: string): RegExp {
  const escaped = searchable(phrase).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(HAN.test(phrase) ? escaped : `(?<![a-z])${escaped}`);
}

export function select({ rows, source }: Corpus, draft: Draft, selection: Selection): Match[] {
  const { kinds = [], themeIds = [], sentiment, maxRating, since, unthemed } = selection;
  if (maxRating !== undefined && !source.ratingColumn)
    throw new ToolError("This file has no ratings. Leave out maxRating.");
  if (since !== undefined && !source.dateColumn)
    throw new ToolError("This file has no dates. Leave out since.");
  const [anyOf = [], allOf = [], noneOf = []] = [selection.anyOf, selection.allOf, selection.noneOf].map(
    (list) => list?.map(matcher),
  );
  const listed = listedRows(rows, selection.rows ?? []);
  const inThemes = new Set(themeIds.flatMap((id) => themeById(draft.themes, id).statementIds));
  const themed = new Set(draft.themes.flatMap((theme) => [...rowsOfTheme(theme)]));
  return rows
    .filter(
      (row) =>
        (listed.size === 0 || listed.has(row.row)) &&
        (kinds.length === 0 || kinds.includes(row.kind)) &&
        (!sentiment || row.sentiment === sentiment) &&
        (!unthemed || (row.specific && !themed.has(row.row))) &&
        (maxRating === undefined || (row.rating !== null && row.rating <= maxRating)) &&
        (!since || (row.date !== null && row.date >= since)),
    )
    .flatMap((row) => {
      const text = searchable(row.text);
      const has = (pattern: RegExp) => pattern.test(text);
      if ((anyOf.length > 0 && !anyOf.some(has)) || !allOf.every(has) || noneOf.some(has)) return [];
      const own = row.statements.filter(({ id }) => themeIds.length === 0 || inThemes.has(id));
      const hits = own.filter((statement) =>
        [...anyOf, ...allOf].some((pattern) => pattern.test(searchable(statement.text))),
      );
      return own.length > 0 ? [{ row, statements: hits.length > 0 ? hits : own }] : [];
    });
}

function listedRows(rows: AnnotatedRow[], wanted: number[]): Set<number> {
  const known = new Set(rows.map(({ row }) => row));
  const unknown = wanted.filter((row) => !known.has(row));
  if (unknown.length === 0) return new Set(wanted);
  throw new ToolError(
    `No feedback is in row ${unknown.slice(0, 10).join(", ")}. It runs from row ${rows[0]?.row} to ${rows.at(-1)?.row}.`,
  );
}
