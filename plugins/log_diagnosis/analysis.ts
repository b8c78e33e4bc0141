// The shape of the JSON document. The view imports this file, so it must stay fit for a browser.
import { z } from "zod";

export const ANALYSIS_PATH = "log_analysis.json";
export const DIAGNOSIS_PATH = "diagnosis.md";

export const LEVELS = ["debug", "info", "warning", "error", "fatal"] as const;
export type Level = (typeof LEVELS)[number];
export const isError = (level: Level) => level === "error" || level === "fatal";
export const isProblem = (level: Level) => level === "warning" || isError(level);

const count = z.int().nonnegative();
const line = z.int().positive();

/** An entry. `offset` counts from the log's earliest: milliseconds, or lines in a log without timestamps. */
const moment = z.object({ line, time: z.string().nullable(), offset: z.number() });

const pattern = z.object({
  id: z.string(),
  level: z.enum(LEVELS),
  template: z.string(),
  count,
  first: moment,
  last: moment,
  /** Bursts aside, it occurs all through the log. */
  background: z.boolean(),
});

const burst = z.object({
  id: z.string(),
  patternId: z.string(),
  count,
  start: moment,
  end: moment,
  /** Its rate over the pattern's rate outside its bursts. Null if that is too rare to be a rate. */
  timesUsual: z.number().nullable(),
  ongoing: z.boolean(),
});

const event = z.object({
  /** `first`: a pattern's first entry. `rare`: a later entry of a rare one. `silence`: of the whole log. */
  kind: z.enum(["first", "rare", "burst", "stop", "silence"]),
  patternId: z.string(),
  burstId: z.string().nullable(),
  at: moment,
  /** The entry that ends a stop or a silence. */
  until: moment.nullable(),
  /** The entry's own line, and then the one that names the exception in its stack trace. */
  lines: z.array(line),
});

export const accountSchema = z.object({
  summary: z.string().min(1).max(1200).describe("What went wrong and when it started, in a few sentences."),
  leadLine: line.nullable().describe("The line at which the trouble starts, or null if the log is healthy."),
  evidence: z
    .array(z.object({ line, shows: z.string().min(1).max(400).describe("What this line shows.") }))
    .max(12)
    .describe("The lines that bear the summary out, earliest first."),
  nextSteps: z.array(z.string().min(1).max(400)).max(5).default([]).describe("What to check next."),
});

export const analysisSchema = z.object({
  source: z.object({ sha256: z.string(), lineCount: count, entryCount: count, first: moment, last: moment }),
  assumptions: z.array(z.string()),
  /** Some of the log could not be read or grouped, so finding nothing proves less. */
  partial: z.boolean(),
  verdict: z.enum(["incident", "errors", "persistent", "stopped", "healthy"]),
  /** Where the trouble starts, and the worst of it. Both are also in `sequence`. */
  lead: event.nullable(),
  peak: event.nullable(),
  sequence: z.array(event),
  elsewhere: z.array(event),
  /** How many more events each of those two lists had. */
  omitted: z.object({ sequence: count, elsewhere: count }),
  patterns: z.array(pattern),
  bursts: z.array(burst),
  timeline: z.array(z.object({ from: moment.nullable(), entries: count, warnings: count, errors: count })),
  /** What a model wrote, with its placeholders unfilled. */
  account: accountSchema.nullable(),
  citations: z.array(z.object({ id: z.string(), line, text: z.string() })),
});

export type Analysis = z.infer<typeof analysisSchema>;
/** All that follows from the log alone. */
export type Facts = Omit<Analysis, "account" | "citations">;
export type Account = z.infer<typeof accountSchema>;
export type Moment = z.infer<typeof moment>;
export type Pattern = z.infer<typeof pattern>;
export type Burst = z.infer<typeof burst>;
export type LogEvent = z.infer<typeof event>;
export type Citation = Analysis["citations"][number];

export const parseAnalysis = (json: string) => analysisSchema.parse(JSON.parse(json));

export function withId<Item extends { id: string }>(items: Item[], id: string | null): Item {
  const item = items.find((each) => each.id === id);
  if (!item) throw new Error(`The analysis has no ${id}.`);
  return item;
}

/** The lines that the diagnosis quotes, in the file's order. */
export function linesCited({ sequence, elsewhere }: Facts, account: Account | null): number[] {
  const chosen = account ? [account.leadLine ?? [], account.evidence.map((each) => each.line)].flat() : [];
  const found = [...sequence, ...elsewhere].flatMap((each) => each.lines);
  return [...new Set([...found, ...chosen])].sort((a, b) => a - b);
}
