// The shapes of the published documents. The views import this too, so it depends on Zod alone.
import { z } from "zod";

export const ANALYSIS_PATH = "feedback_analysis.json";
export const BACKLOG_PATH = "product_backlog.json";
export const REPORT_PATH = "report.md";
export const ROWS_PATH = "feedback_rows.csv";

const id = z.string().regex(/^\S+$/);
const count = z.int().nonnegative();
/** As a spreadsheet shows it: under a one-row header, the first feedback is row 2. */
export const rowNumberSchema = z.int().positive();
export const columnLetterSchema = z.string().regex(/^[A-Z]{1,3}$/);

export const kindSchema = z.enum(["bug", "request", "question", "complaint", "praise", "other"]);
/** In the order in which they decide a row's kind, and break a tie for a theme's. */
export const PROBLEM_KINDS: readonly Kind[] = ["bug", "request", "complaint", "question"];
export const sentimentSchema = z.enum(["negative", "neutral", "positive"]);
export const outcomeSchema = z.enum(["themed", "unthemed", "empty", "failed"]);
export const actionSchema = z.enum(["fix", "investigate", "decide", "explain"]);
export const prioritySchema = z.enum(["high", "medium", "low"]);
/** Problem themes feed the backlog; strengths are praise, and stay out of it. */
export const roleSchema = z.enum(["problem", "strength"]);

const columnSchema = z.object({ column: columnLetterSchema, name: z.string() });

/** How the file was cut into rows and cells, so that a check reads it again without guessing. */
export const layoutSchema = z.object({
  /** Null when each line is one cell. */
  delimiter: z.string().length(1).nullable(),
  /** False when a quotation mark is an ordinary character. */
  quoted: z.boolean(),
  /** Cells past this many belong to the last column, which an unquoted delimiter had split. */
  width: z.int().positive(),
  headerRows: z.array(rowNumberSchema),
  firstDataRow: rowNumberSchema,
  /** Repeated headers and footers. */
  skippedRows: z.array(rowNumberSchema),
});

export const sourceSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  textColumns: z.array(columnSchema).min(1),
  /** A rating is the cell's number over `divisor`, and is at most `scale`. */
  ratingColumn: columnSchema.extend({ scale: z.number(), divisor: z.number().positive() }).nullable(),
  /** `dayFirst` says how 01/02/2024 is read. */
  dateColumn: columnSchema.extend({ dayFirst: z.boolean() }).nullable(),
  layout: layoutSchema,
});

/** What a set of rows adds up to. Ratings and dates are null where the rows have none. */
export const figuresSchema = z.object({
  count,
  kinds: z.record(kindSchema, count),
  sentiments: z.record(sentimentSchema, count),
  meanRating: z.number().nullable(),
  firstDate: z.iso.date().nullable(),
  lastDate: z.iso.date().nullable(),
});

/** Every data row is in exactly one group, so they add up to `totals.count`. */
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
  empty: count,
  /** Could not be read. */
  failed: count,
});

export const themeSchema = z.object({
  id,
  name: z.string().min(1),
  role: roleSchema,
  /** The commonest kind among its rows. */
  kind: kindSchema,
  ...figuresSchema.shape,
  evidenceIds: z.array(id).min(1),
});

export const evidenceSchema = z.object({
  id,
  row: rowNumberSchema,
  column: columnLetterSchema,
  /** `cell.slice(start, start + quote.length)` is the quote. */
  start: count,
  quote: z.string().min(1),
  rating: z.number().nullable(),
  date: z.iso.date().nullable(),
});

export const analysisSchema = z.object({
  schemaVersion: z.literal(1),
  /** The language of the report, which is that of most of the feedback. */
  language: z.enum(["en", "zh"]),
  /** `lexical`: themes found by shared wording. `model`: a model named, dropped or defined some. */
  method: z.enum(["lexical", "model"]),
  source: sourceSchema,
  /** What was assumed in reading the file. */
  notes: z.array(z.string()),
  /** Text that an exporter added to many rows, which the analysis ignored. */
  boilerplate: z.array(z.string()),
  totals: figuresSchema,
  accounting: accountingSchema,
  /** Problems first, then strengths; the largest first in each. A row can be in several. */
  themes: z.array(themeSchema),
  evidence: z.array(evidenceSchema),
});

export const scoringSchema = z.object({
  kindWeights: z.record(kindSchema, z.number()),
  /** The least score for each priority, as a share of the top item's. */
  priorityShares: z.object({ high: z.number(), medium: z.number() }),
});

export const itemSchema = z.object({
  id,
  title: z.string().min(1),
  action: actionSchema,
  priority: prioritySchema,
  /** The product of `scoreParts`, to one decimal. */
  score: z.number(),
  scoreParts: z.object({
    /** Its rows, with copies of one long text counted once. */
    reach: count,
    /** The mean of `scoring.kindWeights` over its rows. */
    severity: z.number(),
    /** From 1 to 2: how low its rows' ratings are or, without ratings, how negative their words. */
    dissatisfaction: z.number(),
  }),
  /** One line on why it ranks here. */
  reason: z.string(),
  /** A model's account of the problem. */
  description: z.string().nullable(),
  ...figuresSchema.shape,
  themeIds: z.array(id).min(1),
  evidenceIds: z.array(id).min(1),
});

export const backlogSchema = z.object({
  schemaVersion: z.literal(1),
  /** The digest of the analysis that it ranks. */
  madeFrom: z.string(),
  /** A model's answer to the user's goal. */
  summary: z.string().nullable(),
  scoring: scoringSchema,
  /** Most important first. */
  items: z.array(itemSchema),
});

export type Kind = z.infer<typeof kindSchema>;
export type Sentiment = z.infer<typeof sentimentSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Priority = z.infer<typeof prioritySchema>;
export type Role = z.infer<typeof roleSchema>;
export type Layout = z.infer<typeof layoutSchema>;
export type SourceRecord = z.infer<typeof sourceSchema>;
export type Figures = z.infer<typeof figuresSchema>;
export type Accounting = z.infer<typeof accountingSchema>;
export type Theme = z.infer<typeof themeSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Analysis = z.infer<typeof analysisSchema>;
export type Scoring = z.infer<typeof scoringSchema>;
export type Item = z.infer<typeof itemSchema>;
export type Backlog = z.infer<typeof backlogSchema>;
