import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import {
  type Kind,
  kindSchema,
  type Outcome,
  outcomeSchema,
  type Sentiment,
  sentimentSchema,
} from "../documents";

/** One line of feedback_rows.csv. Every figure in the other documents is computed from these. */
export interface Line {
  row: number;
  outcome: Outcome;
  themeIds: string[];
  kind: Kind;
  sentiment: Sentiment;
  text: string;
  rating: number | null;
  date: string | null;
  specific: boolean;
}

const COLUMNS = ["row", "outcome", "theme_ids", "kind", "sentiment", "text", "rating", "date", "specific"];
const FORMULA_START = /^[=+\-@\t\r＝＋－＠]/;

const lineSchema = z
  .object({
    row: z.string().regex(/^\d+$/).transform(Number),
    outcome: outcomeSchema,
    theme_ids: z.string(),
    kind: kindSchema,
    sentiment: sentimentSchema,
    text: z.string(),
    rating: z.string().regex(/^(\d+(\.\d+)?)?$/),
    date: z.string(),
    specific: z.enum(["yes", "no"]),
  })
  .transform(
    ({ theme_ids, rating, date, specific, ...rest }): Line => ({
      ...rest,
      themeIds: theme_ids.split(" ").filter(Boolean),
      rating: rating === "" ? null : Number(rating),
      date: date || null,
      specific: specific === "yes",
    }),
  );

/** With a byte-order mark, without which Excel does not read UTF-8, and with no cell that runs as a formula. */
export function writeLines(lines: Line[]): string {
  const records = lines.map((line) => ({
    ...line,
    theme_ids: line.themeIds.join(" "),
    specific: line.specific ? "yes" : "no",
  }));
  // Excel cuts at semicolons in many countries, so text is quoted for those too.
  return stringify(records, {
    columns: COLUMNS,
    header: true,
    bom: true,
    escape_formulas: true,
    record_delimiter: "\r\n",
    quoted_match: /[;\t\r\n]/,
  });
}

/** Throws an error that names the first line at fault. The text is as written: see `isTextOf`. */
export function readLines(csv: string): Line[] {
  return parse(csv, { bom: true, columns: true, skip_empty_lines: true }).map((record, index) => {
    const parsed = lineSchema.safeParse(record);
    if (parsed.success) return parsed.data;
    throw new Error(`Line ${index + 2} has no valid "${parsed.error.issues[0]?.path.join(".")}".`);
  });
}

/** Whether `written` is `text`, but for the apostrophe that keeps a formula from running. */
export function isTextOf(written: string, text: string): boolean {
  return written === text || (FORMULA_START.test(text) && written === `'${text}`);
}

export function withoutFormulaGuard(written: string): string {
  return written.startsWith("'") && FORMULA_START.test(written.slice(1)) ? written.slice(1) : written;
}
