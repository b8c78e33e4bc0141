import type { Axis } from "./axis";

const MIN_COUNT = 5;
const MIN_RISE = 4;
const MIN_RISE_OVER_TRAFFIC = 2.5;
// Natural logarithms of likelihood ratios. They are high because every stretch of every pattern is tried.
const MIN_EVIDENCE = 14;
const MIN_EVIDENCE_OVER_TRAFFIC = 7;
const MIN_TRAFFIC = 20;
const REFINEMENTS = 4;

/** A run of one pattern's entries, by the ranks of its first and last. */
export interface Stretch {
  from: number;
  to: number;
  count: number;
}

export interface Surge extends Stretch {
  timesUsual: number | null;
}

/**
 * Finds where a pattern runs well above its own rate elsewhere. It works on the entries themselves, not on
 * buckets, so a burst starts at a line. The rate that parts a burst from the baseline starts as the mean,
 * and moves to where a Poisson process at either rate is equally likely.
 */
export function findBursts(ranks: Uint32Array, isRoutine: boolean, axis: Axis): Surge[] {
  if (ranks.length < MIN_COUNT) return [];
  const width = ({ from, to, count }: Stretch) =>
    ((axis.at(to) - axis.at(from)) * (count + 1)) / count + axis.tick;
  const traffic = ({ from, to, count }: Stretch) =>
    axis.routineBefore(to + 1) - axis.routineBefore(from) - (isRoutine ? count : 0);
  const allTraffic = axis.routineBefore(axis.lastRank + 1) - (isRoutine ? ranks.length : 0);
  const outside = (stretches: Stretch[]) => ({
    count: ranks.length - sum(stretches, ({ count }) => count),
    width: Math.max(axis.tick, axis.length - sum(stretches, width)),
    traffic: allTraffic - sum(stretches, traffic),
  });

  let dense: Stretch[] = [];
  let parting = ranks.length / axis.length;
  for (let round = 0; round < REFINEMENTS; round++) {
    const found = stretchesAbove(parting, ranks, axis);
    const rest = outside(dense.length > 0 ? dense : found);
    const evident = found.filter(
      (each) => evidence(each.count, width(each), rest.count, rest.width) >= MIN_EVIDENCE,
    );
    if (evident.length === 0) break;
    dense = evident;
    const usual = outside(dense);
    const high = (ranks.length - usual.count) / sum(dense, width);
    const low = (usual.count + 0.5) / usual.width;
    if (high <= low) break;
    // Capped, or a pattern's one great burst would hide its lesser ones and its own first minutes.
    const rise = Math.min(high / low, 200);
    parting = (low * (rise - 1)) / Math.log(rise);
  }

  const usual = outside(dense);
  // An entry or two fall just outside any stretch, and show nothing of a time without it.
  const otherTraffic = Math.max(0, usual.traffic - 2 * dense.length);
  return dense.flatMap((stretch) => {
    const { count } = stretch;
    const rise = count / width(stretch) / (usual.count / usual.width);
    // Errors that only keep pace with a busy hour are no burst.
    const outpacesTraffic =
      count * otherTraffic >= MIN_RISE_OVER_TRAFFIC * usual.count * traffic(stretch) &&
      evidence(count, traffic(stretch) + 1, usual.count, otherTraffic + 0.1) >= MIN_EVIDENCE_OVER_TRAFFIC;
    if (rise < MIN_RISE || (allTraffic >= MIN_TRAFFIC && !outpacesTraffic)) return [];
    return { ...stretch, timesUsual: usual.count < MIN_COUNT ? null : Number(rise.toPrecision(2)) };
  });
}

/** The stretches that hold the most entries beyond what `rate` would give (Kadane's algorithm). */
function stretchesAbove(rate: number, ranks: Uint32Array, axis: Axis): Stretch[] {
  const longestLull = ({ from, to, count }: Stretch) => {
    const ownGap = count < MIN_COUNT ? 1 / rate : (2 * (axis.at(to) - axis.at(from))) / count;
    return Math.max(axis.reach / 5, 10 * ownGap, 2 * axis.tick);
  };
  const stretches: Stretch[] = [];
  let best: Stretch = { from: 0, to: 0, count: 0 };
  let [count, bestExcess] = [0, 0];
  for (const rank of ranks) {
    const excess = ++count - rate * (axis.at(rank) - axis.at(best.from));
    if (best.count === 0 || excess < 1 || axis.at(rank) - axis.at(best.to) > longestLull(best)) {
      if (best.count >= MIN_COUNT) stretches.push(best);
      best = { from: rank, to: rank, count: 1 };
      count = bestExcess = 1;
    } else if (excess > bestExcess) {
      best.to = rank;
      best.count = count;
      bestExcess = excess;
    }
  }
  return best.count >= MIN_COUNT ? [...stretches, best] : stretches;
}

/** How much likelier it is that the first of two Poisson rates is the higher than that they are one. */
function evidence(count: number, width: number, otherCount: number, otherWidth: number): number {
  const pooled = (count + otherCount) / (width + otherWidth);
  const term = (seen: number, over: number) => (seen === 0 ? 0 : seen * Math.log(seen / (over * pooled)));
  return count / width > pooled ? term(count, width) + term(otherCount, otherWidth) : 0;
}

export const sum = <Item>(items: Item[], of: (item: Item) => number) =>
  items.reduce((total, item) => total + of(item), 0);
