// What the analysis and the backlog both say of a set of rows.
import { z } from "zod";
import { kindSchema, sentimentSchema } from "../vocabulary";

export const SCHEMA_VERSION = 2;
export const versionSchema = z.literal(SCHEMA_VERSION);

export const id = z.string().regex(/^\S+$/);
export const count = z.int().nonnegative();
export const date = z.iso.date();
/** Both days are included. */
export const spanSchema = z.object({ from: date, to: date });

/** What a set of rows adds up to. Ratings and dates are null where the rows have none. */
export const figuresSchema = z.object({
  count,
  kinds: z.record(kindSchema, count),
  sentiments: z.record(sentimentSchema, count),
  meanRating: z.number().nullable(),
  firstDate: date.nullable(),
  lastDate: date.nullable(),
});

/** `count` of `of` rows. Rows that are empty, excluded, failed or look-alike praise are in neither. */
export const shareSchema = z.object({ count, of: count });

const trendSchema = z.object({
  /** `unclear` unless a test supports more. */
  direction: z.enum(["new", "rising", "falling", "unclear"]),
  /**
   * Why it is `unclear` though one share is twice the other or more: its own rows a day did not follow,
   * so it was the other feedback that fell or grew (`volume`); its share of all problems held (`mix`); or
   * too few people raise it to rule out chance (`few`).
   */
  withheld: z.enum(["volume", "mix", "few"]).nullable(),
  /** The two spans of `analysis.comparison`. */
  before: shareSchema,
  now: shareSchema,
});

/** A group of rows in which a theme is commoner than in the rest. Listed only if a test supports it. */
const contrastSchema = z.object({
  /** The name of the version or segment column. */
  column: z.string(),
  value: z.string(),
  /** One segment, one version, or that version and all later ones. */
  scope: z.enum(["segment", "version", "since_version"]),
  inside: shareSchema,
  outside: shareSchema,
});

/** How a theme, or an item's themes together, stand. The top-level figures are over the whole file. */
export const standingSchema = z.object({
  ...figuresSchema.shape,
  /** Of its rows in the period, which is the whole file if `period` is null. */
  inPeriod: z.object({
    ...figuresSchema.shape,
    /** Its rows, with each customer counted once, and each copied text where the customer is unknown. */
    reach: count,
    /** Rows that report something grave. */
    grave: count,
    /** Rows in a burst of look-alikes. */
    inBursts: count,
    /** Null without the column. Votes are never added to reach; each customer's revenue counts once. */
    votes: z.number().nullable(),
    revenue: z.number().nullable(),
  }),
  /** Null if there is nothing to compare the period with. */
  trend: trendSchema.nullable(),
  /** Set if it flared up in this span and has since died down: its rows then, and since. */
  ended: z.object({ ...spanSchema.shape, count, since: count }).nullable(),
  /** Set if its last one or two rows, up to `inPeriod.lastDate`, came long `after` the others had stopped. */
  stragglers: z.object({ after: date, count }).nullable(),
  contrasts: z.array(contrastSchema),
  /** Its rows in each of `analysis.series.points`, less look-alike praise. */
  series: z.array(count),
});

export type Span = z.infer<typeof spanSchema>;
export type Share = z.infer<typeof shareSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type Trend = z.infer<typeof trendSchema>;
export type Withheld = NonNullable<Trend["withheld"]>;
export type Contrast = z.infer<typeof contrastSchema>;
export type Standing = z.infer<typeof standingSchema>;
