// The arguments and result of the query `rows`. Views import this, so it needs Zod alone.
import { z } from "zod";
import { groupSchema } from "../documents";
import { rowNumberSchema } from "../source-record";
import { graveSchema, kindSchema, sentimentSchema } from "../vocabulary";

export const SEARCH_LIMIT = 200;

/** A row must meet every condition that is given. */
export const rowFilterSchema = z
  .strictObject({
    /** In any of these. */
    themes: z.array(z.string()).min(1).max(500),
    area: z.string(),
    group: groupSchema,
    /** Not empty, excluded or failed. */
    counted: z.literal(true),
    /** Not look-alike praise, which trends and contrasts leave out. */
    compared: z.literal(true),
    kind: kindSchema,
    sentiment: sentimentSchema,
    rating: z.number(),
    /** Both days are included. */
    from: z.iso.date(),
    to: z.iso.date(),
    undated: z.literal(true),
    version: z.string(),
    /** That version and all later ones. */
    sinceVersion: z.string(),
    /** A value for each segment column that is named, by its letter. */
    segments: z.record(z.string(), z.string()),
    /** Turns the version and segment conditions round: the row has a value there, but not that one. */
    others: z.literal(true),
    grave: z.union([graveSchema, z.literal("any")]),
    burst: z.union([z.int().positive(), z.enum(["any", "none"])]),
    /** A phrase in a text cell or its translation, in any case. */
    search: z.string().max(SEARCH_LIMIT),
  })
  .partial();

export const sortSchema = z.enum(["file", "newest", "votes"]);

export const rowsArguments = z.strictObject({
  filter: rowFilterSchema.default({}),
  sort: sortSchema.default("file"),
  offset: z.int().nonnegative().default(0),
  limit: z.int().min(1).max(200).default(50),
});

export const rowsResult = z.object({
  total: z.int().nonnegative(),
  rows: z.array(
    z.object({
      row: rowNumberSchema,
      /** Of a long row, only the start or the part around what was searched for. */
      text: z.string(),
      translation: z.string().nullable(),
      kind: kindSchema,
      sentiment: sentimentSchema,
      rating: z.number().nullable(),
      date: z.iso.date().nullable(),
      votes: z.number().nullable(),
      version: z.string().nullable(),
      themeIds: z.array(z.string()),
      grave: graveSchema.nullable(),
    }),
  ),
  /** What to narrow by: the commonest values among all the rows that match. */
  values: z.object({
    ratings: z.array(z.number()),
    versions: z.array(z.string()),
    segments: z.record(z.string(), z.array(z.string())),
  }),
});

export type RowFilter = z.infer<typeof rowFilterSchema>;
export type Sort = z.infer<typeof sortSchema>;
export type RowsArguments = z.infer<typeof rowsArguments>;
export type RowsResult = z.infer<typeof rowsResult>;
