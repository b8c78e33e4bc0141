// The shapes of the published documents. The views import this too, so it depends on Zod alone.
import { z } from "zod";
import { methodSchema, quoteSchema } from "./draft";
import { sourceSchema } from "./source-record";
import { graveSchema, kindSchema, roleSchema, sentimentSchema } from "./vocabulary";

export const ANALYSIS_PATH = "feedback_analysis.json";
export const BACKLOG_PATH = "product_backlog.json";
export const REPORT_PATH = "report.md";
export const ROWS_PATH = "feedback_rows.csv";
/** How the note begins which says that the dates could be read day first or month first. */
export const DATES_LEFT_OUT = "Dates are left out";

const id = z.string().regex(/^\S+$/);
const count = z.int().nonnegative();
const date = z.iso.date();
/** Both days are included. */
const spanSchema = z.object({ from: date, to: date });

export const outcomeSchema = z.enum(["themed", "unthemed", "empty", "failed"]);
export const actionSchema = z.enum(["fix", "investigate", "decide", "explain"]);
export const prioritySchema = z.enum(["high", "medium", "low"]);

/** What a set of rows adds up to. Ratings and dates are null where the rows have none. */
export const figuresSchema = z.object({
  count,
  kinds: z.record(kindSchema, count),
  sentiments: z.record(sentimentSchema, count),
  meanRating: z.number().nullable(),
  firstDate: date.nullable(),
  lastDate: date.nullable(),
});

/**
 * `count` and the dates are of all the rows. Kinds, sentiments and the rating are of the `counted`: those
 * that are not empty, excluded or failed.
 */
const fileFiguresSchema = figuresSchema.extend({ counted: count });

export const periodSchema = z.object({
  ...spanSchema.shape,
  /** The last 90 days, more because those were thin, all the file's dates, or the user's choice. */
  basis: z.enum(["default", "widened", "all", "chosen"]),
  /** What trends compare it with: as many days again, as far as the file goes back. */
  before: spanSchema.nullable(),
});

/**
 * Every data row is in exactly one group, so they add up to `totals.count`. The last three lie outside
 * the period, and all the others inside it.
 */
export const accountingSchema = z.object({
  /** In at least one problem theme. */
  problemThemes: count,
  /** States a problem, wish or question that fits no theme. */
  unthemedProblems: count,
  /** In a strength, and in no problem theme. */
  strengthThemes: count,
  /** Praise or a remark that fits no theme. */
  unthemedOther: count,
  /** Such as "good app" or "worst ever". */
  nothingSpecific: count,
  /** In a burst that the user excluded. */
  excluded: count,
  empty: count,
  /** Could not be read or labelled. */
  failed: count,
  beforePeriod: count,
  afterPeriod: count,
  undated: count,
});

/** `count` of `of` rows. Rows that are empty, excluded or failed are in neither. */
const shareSchema = z.object({ count, of: count });

export const trendSchema = z.object({
  /** `unclear` unless a test supports more. */
  direction: z.enum(["new", "rising", "falling", "unclear"]),
  /**
   * Why it is `unclear` though one share is twice the other or more: the rest of the feedback changed
   * (`mix`), or too few people raise it to rule out chance (`few`).
   */
  withheld: z.enum(["mix", "few"]).nullable(),
  /** The two spans of `analysis.comparison`. */
  before: shareSchema,
  now: shareSchema,
});

/** A group of rows in which a theme is commoner than in the rest. Listed only if a test supports it. */
export const contrastSchema = z.object({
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
  contrasts: z.array(contrastSchema),
  /** Its rows in each of `analysis.series.points`. */
  series: z.array(count),
});

export const themeSchema = z.object({
  id,
  name: z.string().min(1),
  role: roleSchema,
  areaId: id.nullable(),
  /** The commonest kind among its rows. */
  kind: kindSchema,
  ...standingSchema.shape,
  /** Those from the period first. */
  evidenceIds: z.array(id).min(1),
});

export const evidenceSchema = z.object({
  id,
  ...quoteSchema.shape,
  rating: z.number().nullable(),
  date: date.nullable(),
  votes: z.number().nullable(),
});

export const seriesSchema = z.object({
  unit: z.enum(["day", "week", "month", "quarter", "year"]),
  /** In order and without gaps. `count` is of the rows that a share is taken of. */
  points: z.array(
    z.object({
      ...spanSchema.shape,
      count,
      sentiments: z.record(sentimentSchema, count),
      meanRating: z.number().nullable(),
    }),
  ),
});

const meansSchema = z.object({ before: z.number(), now: z.number() });

export const analysisSchema = z.object({
  schemaVersion: z.literal(1),
  /** Of the report. */
  language: z.enum(["en", "zh"]),
  method: methodSchema,
  source: sourceSchema,
  /** What was assumed in reading the file. */
  notes: z.array(z.string()),
  /** Text that an exporter added to many rows, which the analysis ignored. */
  boilerplate: z.array(z.string()),
  /** What the backlog is ranked on. Null means the whole file, since it has too few dates. */
  period: periodSchema.nullable(),
  /** What trends compare: the period with the one before or, if there is none, its two halves. */
  comparison: z.object({ before: spanSchema, now: spanSchema }).nullable(),
  totals: z.object({
    ...fileFiguresSchema.shape,
    inPeriod: fileFiguresSchema,
    /** The rows in `period.before`, and those of them that are counted. */
    countBefore: count.nullable(),
    countedBefore: count.nullable(),
    /** The mean rating in the two spans of `comparison`, and without look-alikes if that differs. */
    rating: meansSchema
      .extend({ direction: z.enum(["rising", "falling", "unclear"]), withoutBursts: meansSchema.nullable() })
      .nullable(),
  }),
  accounting: accountingSchema,
  /** Null without dates. */
  series: seriesSchema.nullable(),
  /** `count` is of the rows in any of its themes. The largest first. */
  areas: z.array(z.object({ id, name: z.string(), count, inPeriod: count, themeIds: z.array(id) })),
  /** Problems first, then strengths; the largest first in each. A row can be in several. */
  themes: z.array(themeSchema),
  /** "Read these today": one entry for each kind of grave report in the file, quoting the latest. */
  grave: z.array(z.object({ id: graveSchema, count, inPeriod: count, evidenceIds: z.array(id) })),
  /** "Few wrote it, many agreed": the most upvoted problems and wishes. The votes are the evidence's. */
  upvoted: z.array(z.object({ evidenceId: id, themeId: id.nullable() })),
  /** Runs of look-alike rows. `number` is as in the rows file, and the evidence is an example. */
  bursts: z.array(
    z.object({
      id,
      number: count,
      count,
      firstDate: date.nullable(),
      lastDate: date.nullable(),
      excluded: z.boolean(),
      evidenceIds: z.array(id),
    }),
  ),
  evidence: z.array(evidenceSchema),
});

const factors = z.object({
  /** People in the period. */
  reach: z.number(),
  /** From 1 (questions) to 4 (grave reports). */
  severity: z.number(),
  /** From 1 to 2: how far below the period's mean its ratings are or, without ratings, how negative its words. */
  rating: z.number(),
  /** Above 1 if rising or new, below 1 if falling. */
  trend: z.number(),
  /** What its customers pay beside the average customer; 1 without a revenue column. */
  revenue: z.number(),
});

export const itemSchema = z.object({
  id,
  title: z.string().min(1),
  action: actionSchema,
  priority: prioritySchema,
  /** The product of `scoreParts`, each to the power of its weight, scaled so that the first item has 100. */
  score: z.number(),
  scoreParts: factors,
  /** One line on why it ranks here. */
  reason: z.string(),
  /** A model's words, or null and none. */
  problem: z.string().nullable(),
  acceptanceCriteria: z.array(z.string()),
  /** The fields that a model chose, which therefore do not follow from the rows. */
  chosen: z.array(z.enum(["title", "action"])),
  ...standingSchema.shape,
  themeIds: z.array(id).min(1),
  /** Those from the period first. */
  evidenceIds: z.array(id).min(1),
});

export const backlogSchema = z.object({
  schemaVersion: z.literal(1),
  /** The digest of the analysis that it ranks. */
  madeFrom: z.string(),
  /** A model's answer to the user's goal. */
  summary: z.string().nullable(),
  weights: factors,
  /** Most important first. */
  items: z.array(itemSchema),
  /** "Seems over": problems whose `ended` is set. They are not ranked, and score 0. */
  ended: z.array(itemSchema),
});

/** Why an analysis has no period, if it has none. */
export function whyNoPeriod({ totals, notes }: Analysis) {
  if (totals.counted === 0) return "nothingCounted";
  if (notes.some((note) => note.startsWith(DATES_LEFT_OUT))) return "ambiguousDates";
  return totals.lastDate ? "fewDates" : "noDates";
}

/** What a model writes for an item. */
export interface ItemWording {
  title: string;
  problem: string;
  acceptanceCriteria: string[];
}

export type Outcome = z.infer<typeof outcomeSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Priority = z.infer<typeof prioritySchema>;
export type Span = z.infer<typeof spanSchema>;
export type Share = z.infer<typeof shareSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type Period = z.infer<typeof periodSchema>;
export type Accounting = z.infer<typeof accountingSchema>;
export type Trend = z.infer<typeof trendSchema>;
export type Withheld = NonNullable<Trend["withheld"]>;
export type Contrast = z.infer<typeof contrastSchema>;
export type Standing = z.infer<typeof standingSchema>;
export type Theme = z.infer<typeof themeSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Series = z.infer<typeof seriesSchema>;
export type Analysis = z.infer<typeof analysisSchema>;
export type Factors = z.infer<typeof factors>;
export type NoPeriod = ReturnType<typeof whyNoPeriod>;
export type Item = z.infer<typeof itemSchema>;
export type Backlog = z.infer<typeof backlogSchema>;
