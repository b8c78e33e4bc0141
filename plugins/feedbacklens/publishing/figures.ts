// The arithmetic of the documents, which both writes and checks them. Stored documents must go on
// verifying, so a change to any formula here needs a new schemaVersion.
import {
  type Accounting,
  type Figures,
  type Item,
  type Kind,
  PROBLEM_KINDS,
  type Priority,
  type Role,
  type Scoring,
} from "../documents";
import type { Line } from "./rows-file";

// Many people write "can't log in". Nobody writes the same long text twice by chance.
const COPY_LENGTH = 60;

const round = (value: number, decimals: number) => Number(value.toFixed(decimals));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);

export function figuresOf(lines: Line[]): Figures {
  const kinds = { bug: 0, request: 0, question: 0, complaint: 0, praise: 0, other: 0 };
  const sentiments = { negative: 0, neutral: 0, positive: 0 };
  for (const { kind, sentiment } of lines) {
    kinds[kind] += 1;
    sentiments[sentiment] += 1;
  }
  const ratings = lines.flatMap(({ rating }) => rating ?? []);
  const dates = lines.flatMap(({ date }) => date ?? []).sort();
  return {
    count: lines.length,
    kinds,
    sentiments,
    meanRating: ratings.length > 0 ? round(mean(ratings), 1) : null,
    firstDate: dates[0] ?? null,
    lastDate: dates.at(-1) ?? null,
  };
}

export function commonestKind({ kinds }: Figures): Kind {
  return [...PROBLEM_KINDS, "praise" as const, "other" as const].reduce((best, kind) =>
    kinds[kind] > kinds[best] ? kind : best,
  );
}

export function negativePercent({ sentiments, count }: Figures): number {
  return Math.round((100 * sentiments.negative) / Math.max(1, count));
}

/** Returns a function that gives the lines in any of the themes, in the file's order. */
export function linesByTheme(lines: Line[]): (themeIds: string[]) => Line[] {
  const themed = lines.filter(({ themeIds }) => themeIds.length > 0);
  return (wanted) => themed.filter(({ themeIds }) => themeIds.some((id) => wanted.includes(id)));
}

export function accountFor(lines: Line[], themes: { id: string; role: Role }[]): Accounting {
  const problemIds = new Set(themes.filter(({ role }) => role === "problem").map(({ id }) => id));
  const groupOf = ({ outcome, themeIds, kind, specific }: Line): keyof Accounting => {
    if (outcome === "empty" || outcome === "failed") return outcome;
    if (outcome === "themed")
      return themeIds.some((id) => problemIds.has(id)) ? "problemThemes" : "strengthThemes";
    if (!specific) return "nothingSpecific";
    return PROBLEM_KINDS.includes(kind) ? "unthemedProblems" : "unthemedOther";
  };
  const accounting = {
    problemThemes: 0,
    unthemedProblems: 0,
    strengthThemes: 0,
    unthemedOther: 0,
    nothingSpecific: 0,
    empty: 0,
    failed: 0,
  };
  for (const line of lines) accounting[groupOf(line)] += 1;
  return accounting;
}

export function scoreOf(
  lines: Line[],
  { kindWeights }: Scoring,
  ratingScale: number,
): Pick<Item, "score" | "scoreParts"> {
  const lowest = ratingScale === 5 ? 1 : 0;
  const unhappiness = ({ rating, sentiment }: Line) =>
    rating === null
      ? { negative: 1, neutral: 0.5, positive: 0 }[sentiment]
      : Math.min(1, (ratingScale - rating) / (ratingScale - lowest));
  const reach = new Set(lines.map(({ row, text }) => (text.length >= COPY_LENGTH ? text : row))).size;
  const severity = round(mean(lines.map(({ kind }) => kindWeights[kind])), 2);
  const dissatisfaction = round(1 + mean(lines.map(unhappiness)), 2);
  return {
    score: round(reach * severity * dissatisfaction, 1),
    scoreParts: { reach, severity, dissatisfaction },
  };
}

export function priorityOf(score: number, topScore: number, { priorityShares }: Scoring): Priority {
  if (score >= topScore * priorityShares.high) return "high";
  return score >= topScore * priorityShares.medium ? "medium" : "low";
}
