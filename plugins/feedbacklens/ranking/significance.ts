import jStat from "jstat";
import type { Share } from "../documents";

/** The chance, at most, that a family of comparisons yields any claim when nothing differs. */
const ALPHA = 0.05;

export const ratioOf = ({ count, of }: Share) => count / Math.max(1, of);

/**
 * The chance that so many of the cases, or more, would fall in `inside` if both had the same share: the
 * exact binomial test of two rates. It holds for the smallest counts, and errs towards silence.
 */
export function chanceOfExcess(inside: Share, outside: Share): number {
  if (inside.count === 0 || inside.of === 0 || outside.of === 0) return 1;
  return jStat.ibeta(inside.of / (inside.of + outside.of), inside.count, outside.count + 1);
}

/** A theme's share of some rows, and of the people who wrote them. */
export type Shares = Record<"rows" | "people", Share>;

/**
 * As `chanceOfExcess`, counting each person once. Whoever writes more is likelier to raise anything, so
 * a fair base lies between the people and their rows, and the excess must hold on both.
 */
export function chanceAmongPeople(inside: Shares, outside: Shares): number {
  const perRow = ({ rows, people }: Shares) => ({ count: people.count, of: rows.of });
  return Math.max(
    chanceOfExcess(inside.people, outside.people),
    chanceOfExcess(perRow(inside), perRow(outside)),
  );
}

/** Bonferroni's correction, under which one theme's claim never depends on another's result. */
export function isSupported(chance: number, comparisons: number): boolean {
  return chance * Math.max(1, comparisons) <= ALPHA;
}

/** In a large file the slightest drift is significant, so a claim also needs a size. */
export function exceeds(inside: Share, outside: Share, times: number): boolean {
  return inside.count > 0 && outside.of > 0 && ratioOf(inside) >= times * ratioOf(outside);
}

export interface Sample {
  size: number;
  mean: number;
  variance: number;
}

/** Welch's test, two-sided. */
export function chanceOfDifference(a: Sample, b: Sample): number {
  if (a.size < 2 || b.size < 2) return 1;
  const [ofA, ofB] = [a.variance / a.size, b.variance / b.size];
  if (ofA + ofB === 0) return a.mean === b.mean ? 1 : 0;
  const freedom = (ofA + ofB) ** 2 / (ofA ** 2 / (a.size - 1) + ofB ** 2 / (b.size - 1));
  return 2 * jStat.studentt.cdf(-Math.abs(a.mean - b.mean) / Math.sqrt(ofA + ofB), freedom);
}
