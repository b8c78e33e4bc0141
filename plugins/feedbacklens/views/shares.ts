import type { Series } from "../documents";

/** With fewer rows than this, a share is mostly chance. */
export const THIN_ROWS = 20;

/**
 * Counts as shares of each point's rows, and the share at the top of their chart. A thin point does
 * not set that, or one row in two would flatten all the rest.
 */
export function sharesOver({ points }: Series, counts: number[]) {
  const shares = points.map(({ count: of }, at) => ({
    share: of && (counts[at] ?? 0) / of,
    thin: of < THIN_ROWS,
  }));
  const highest = (some: typeof shares) => Math.max(0, ...some.map(({ share }) => share));
  return { shares, top: highest(shares.filter(({ thin }) => !thin)) || highest(shares) || 1 };
}
