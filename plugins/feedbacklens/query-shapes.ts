// The arguments and results of the queries. The views import this too, so it depends on Zod alone.
import { z } from "zod";
import { columnLetterSchema, kindSchema, rowNumberSchema, sentimentSchema } from "./documents";

export const sourceRowArguments = z.object({ row: rowNumberSchema });

export const sourceRowResult = z.object({
  row: rowNumberSchema,
  cells: z.array(
    z.object({
      column: columnLetterSchema,
      /** Empty where the column has no header. */
      name: z.string(),
      text: z.string(),
      /** Whether this is one of the text columns. */
      analysed: z.boolean(),
    }),
  ),
});

export const themeRowsArguments = z.object({
  themeId: z.string(),
  offset: z.int().nonnegative().default(0),
  limit: z.int().min(1).max(200).default(50),
});

export const themeRowsResult = z.object({
  total: z.int().nonnegative(),
  /** In the order of the file. */
  rows: z.array(
    z.object({
      row: rowNumberSchema,
      text: z.string(),
      kind: kindSchema,
      sentiment: sentimentSchema,
      rating: z.number().nullable(),
      date: z.iso.date().nullable(),
      themeIds: z.array(z.string()),
    }),
  ),
});

export type SourceRow = z.infer<typeof sourceRowResult>;
export type ThemeRows = z.infer<typeof themeRowsResult>;
