import { isProblem } from "../analysis";
import type { Log } from "../reading/log";

const MINUTE = 60_000;
const LONG_GAPS = 10;
// With fewer, timestamps are too coarse to measure a rate by.
const MIN_TICKS = 10;
// Without time, routine entries are the clock. A flood of errors must not stretch it much.
const PROBLEM_STEP = 0.05;

/** The scale along which rates are measured. */
export interface Axis {
  length: number;
  lastRank: number;
  /** The least distance that it can tell. */
  tick: number;
  /** How far apart two things can be, and still be told as one story. */
  reach: number;
  at(rank: number): number;
  /** How many entries below warning level come before this rank. */
  routineBefore(rank: number): number;
  /** The ranks after which the whole log is silent for far longer than it ever is otherwise. */
  silences: number[];
}

/**
 * Time, with the few longest gaps shortened, so that a stray date or a week's shutdown does not make all
 * the rest look like one burst. Without timestamps, position.
 */
export function axisOf(log: Log): Axis {
  const gapAfter = (rank: number) => log.time(rank + 1) - log.time(rank);
  let longest: { rank: number; gap: number }[] = [];
  let [ticks, tick] = [0, Number.POSITIVE_INFINITY];
  for (let rank = 0; log.timed && rank < log.size - 1; rank++) {
    const gap = gapAfter(rank);
    if (gap === 0) continue;
    ticks++;
    tick = Math.min(tick, gap);
    if (gap > (longest[LONG_GAPS - 1]?.gap ?? 0))
      longest = [...longest, { rank, gap }].sort((a, b) => b.gap - a.gap).slice(0, LONG_GAPS);
  }
  const byTime = ticks >= MIN_TICKS;
  // In a short log, the ten longest gaps would be most of them.
  longest = longest.slice(0, Math.ceil(ticks / 20));
  const ordinary = longest.at(-1)?.gap ?? 0;
  const active = longest.reduce((rest, { gap }) => rest - gap, log.time(log.size - 1) - log.time(0));
  const widest = Math.max(2 * ordinary, active / 4);

  const positions = new Float64Array(log.size);
  const routine = new Uint32Array(log.size + 1);
  let position = 0;
  for (let rank = 0; rank < log.size; rank++) {
    const isRoutine = !isProblem(log.template(rank).level);
    if (rank > 0) position += byTime ? Math.min(gapAfter(rank - 1), widest) : isRoutine ? 1 : PROBLEM_STEP;
    positions[rank] = position;
    routine[rank + 1] = (routine[rank] ?? 0) + Number(isRoutine);
  }
  return {
    length: position || 1,
    lastRank: log.size - 1,
    tick: byTime ? tick : 1,
    reach: byTime ? Math.min(15 * MINUTE, position / 4) : Math.min(2_000, Math.max(10, position / 10)),
    at: (rank) => positions[rank] ?? position,
    routineBefore: (rank) => routine[rank] ?? 0,
    silences: longest
      .filter(({ gap }) => byTime && gap >= Math.max(10 * ordinary, MINUTE / 2))
      .map(({ rank }) => rank),
  };
}
