// One problem told in several ways is split among themes, which an area adds up again. Views import this.
import type { Analysis, Item } from "../documents";

/** An area that holds the first item says something new only if the others add this much to it. */
const LEAST_GAIN = 1.5;

/**
 * An area's ongoing problems: the `ranks` of those that are `listed`, and how many `others` it has. One that
 * holds a `closed` item is left out, since its count would speak for what people have set aside.
 */
export function groupingsOf({ areas }: Analysis, listed: Item[], closed: Item[]) {
  const shut = closed.flatMap(({ themeIds }) => themeIds);
  return areas
    .flatMap(({ id, name, ongoing }) => {
      if (ongoing.themeIds.length < 2 || ongoing.themeIds.some((one) => shut.includes(one))) return [];
      const own = listed.filter((item) => item.themeIds.every((one) => ongoing.themeIds.includes(one)));
      const others = ongoing.themeIds.length - own.flatMap(({ themeIds }) => themeIds).length;
      return { id, name, ...ongoing, ranks: own.map((item) => listed.indexOf(item) + 1), others };
    })
    .sort((a, b) => b.reach - a.reach);
}

export type Grouping = ReturnType<typeof groupingsOf>[number];

/** The widest area that more rows and more people raise than the first item, if there is one. */
export function areaAboveFirst(analysis: Analysis, listed: Item[], closed: Item[]): Grouping | undefined {
  const first = listed[0]?.inPeriod;
  if (!first) return undefined;
  return groupingsOf(analysis, listed, closed).find(
    ({ count, reach, ranks }) =>
      count > first.count && (ranks.includes(1) ? reach >= LEAST_GAIN * first.reach : reach > first.reach),
  );
}
