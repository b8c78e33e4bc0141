import { InputError } from "@/server/runtime/contract";
import { dateOf, dayOf } from "../days";
import type { Analysis, Span } from "../documents";
import { countBelow } from "./indexes";
import type { RankingOptions } from "./options";

const USUAL_DAYS = 90;
const LENGTHS = [USUAL_DAYS, 180, 365, 730];
/** A period with fewer rows that state a problem is thin. */
const ENOUGH_PROBLEMS = 100;
const LEAST_DATED_SHARE = 0.8;
const LEAST_ROWS_TO_COMPARE = 30;
const LEAST_DAYS_TO_HALVE = 14;
const STRAY_SHARE = 0.005;
const STRAY_GAP_DAYS = 365;

/** Both are included. */
export interface Days {
  from: number;
  to: number;
}
export type PeriodChoice = Pick<RankingOptions, "periodDays" | "periodEnd">;

export const spanOf = ({ from, to }: Days): Span => ({ from: dateOf(from), to: dateOf(to) });
export const daysOf = ({ from, to }: Span): Days => ({ from: dayOf(from), to: dayOf(to) });

export const lengthOf = ({ from, to }: Days) => to - from + 1;

export function countIn(sortedDays: Float64Array, { from, to }: Days): number {
  return countBelow(sortedDays, to + 1) - countBelow(sortedDays, from);
}

/** The file's first and last day, without a few strays such as a mistyped year or 1970-01-01. */
export function rangeOf(days: Float64Array): Days {
  const at = (position: number) => days.at(position) ?? 0;
  const range = { from: at(0), to: at(-1) };
  const mostStrays = days.length < 20 ? 0 : Math.ceil(days.length * STRAY_SHARE);
  for (let strays = 1; strays <= mostStrays; strays += 1) {
    if (at(strays) - at(strays - 1) > STRAY_GAP_DAYS) range.from = at(strays);
    if (at(-strays) - at(-strays - 1) > STRAY_GAP_DAYS) range.to = at(-strays - 1);
  }
  return range;
}

/** `days` are those of the `rowCount` rows that count, and `problemDays` of those that state a problem. */
export function choosePeriod(
  { days, problemDays, rowCount }: { days: Float64Array; problemDays: Float64Array; rowCount: number },
  { periodDays, periodEnd }: PeriodChoice,
): Pick<Analysis, "period" | "comparison"> {
  const chosen = periodDays !== undefined || periodEnd !== undefined;
  if (days.length === 0 || (!chosen && days.length < rowCount * LEAST_DATED_SHARE))
    return { period: null, comparison: null };
  const range = rangeOf(days);
  const to = periodEnd ? Math.min(dayOf(periodEnd), days.at(-1) ?? 0) : range.to;
  const last = (length: number) => ({ from: to - length + 1, to });
  const length =
    periodDays ?? LENGTHS.find((length) => countIn(problemDays, last(length)) >= ENOUGH_PROBLEMS);
  const now = { from: Math.max(range.from, last(length ?? Number.POSITIVE_INFINITY).from), to };
  if (now.from > to || countIn(days, now) === 0) {
    const { from: first, to: latest } = spanOf(range);
    throw new InputError(
      `No feedback is dated within the chosen period. The file runs from ${first} to ${latest}: choose other days.`,
    );
  }
  if (!chosen && now.from === range.from) {
    const all = spanOf({ from: days[0] ?? 0, to: days.at(-1) ?? 0 });
    return { period: { ...all, basis: "all", before: null }, comparison: halvesOf(now, days) };
  }
  const basis = chosen ? "chosen" : length === USUAL_DAYS ? "default" : "widened";
  const earlier = { from: Math.max(range.from, 2 * now.from - to - 1), to: now.from - 1 };
  const before = countIn(days, earlier) >= LEAST_ROWS_TO_COMPARE ? spanOf(earlier) : null;
  return {
    period: { ...spanOf(now), basis, before },
    comparison: before ? { before, now: spanOf(now) } : halvesOf(now, days),
  };
}

/** Refuses, before any row is labelled, a chosen period that holds none of these days. */
export function requireFeedbackIn(choice: PeriodChoice, days: Float64Array): void {
  choosePeriod({ days, problemDays: new Float64Array(), rowCount: days.length }, choice);
}

function halvesOf({ from, to }: Days, days: Float64Array): Analysis["comparison"] {
  const middle = Math.floor((from + to + 1) / 2);
  const [before, now] = [
    { from, to: middle - 1 },
    { from: middle, to },
  ];
  const fewest = Math.min(countIn(days, before), countIn(days, now));
  return lengthOf({ from, to }) >= LEAST_DAYS_TO_HALVE && fewest >= LEAST_ROWS_TO_COMPARE
    ? { before: spanOf(before), now: spanOf(now) }
    : null;
}

/** The choice that gives an analysis's period again. */
export function choiceBehind({ period }: Pick<Analysis, "period">): PeriodChoice {
  if (period?.basis !== "chosen") return {};
  return { periodDays: lengthOf(daysOf(period)), periodEnd: period.to };
}
