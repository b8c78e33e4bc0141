// The arguments and results of the queries. Views import this, so it needs Zod alone.
import { z } from "zod";
import { groupSchema, stageIdSchema, stopSchema } from "../documents";
import { rowNumberSchema } from "../source-record";
import { graveSchema, kindSchema, labellerSchema, sentimentSchema, settledSchema } from "../vocabulary";

export const SEARCH_LIMIT = 200;

/** A row must meet every condition that is given. */
export const rowFilterSchema = z
  .strictObject({
    /** In any of these. */
    themes: z.array(z.string()).min(1).max(500),
    area: z.string(),
    group: groupSchema,
    /** It came out of that stage. */
    passed: stageIdSchema,
    stop: stopSchema,
    /** It is counted, and that gave it its first label. */
    labeller: labellerSchema,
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

const shownRow = z.object({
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
  settled: settledSchema.nullable(),
});

export const rowsResult = z.object({
  total: z.int().nonnegative(),
  rows: z.array(shownRow),
  /** What to narrow by: the commonest values among all the rows that match. */
  values: z.object({
    ratings: z.array(z.number()),
    versions: z.array(z.string()),
    segments: z.record(z.string(), z.array(z.string())),
  }),
});

/** Of the query `accuracy_sample`, which takes `{}`. */
export const sampleResult = z.object({
  /** The rows that it was drawn from. */
  population: z.int().nonnegative(),
  /** Each is to be judged against this one theme. If it was `moved` since, that is the theme that it had. */
  rows: z.array(shownRow.extend({ themeId: z.string(), themeName: z.string(), moved: z.boolean() })),
});

/** Of the query `doubtful_rows`: the least certain first, without those that a person has settled. */
export const doubtfulArguments = rowsArguments.pick({ offset: true, limit: true });
export const doubtfulResult = z.object({
  total: z.int().nonnegative(),
  rows: z.array(shownRow.extend({ doubt: z.number() })),
});

export type ShownRow = z.infer<typeof shownRow>;
export type SampleResult = z.infer<typeof sampleResult>;
export type DoubtfulResult = z.infer<typeof doubtfulResult>;
export type RowFilter = z.infer<typeof rowFilterSchema>;
export type Sort = z.infer<typeof sortSchema>;
export type RowsArguments = z.infer<typeof rowsArguments>;
export type RowsResult = z.infer<typeof rowsResult>;
