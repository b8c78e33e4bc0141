import type { Statement } from "../language/annotate";
import { isTopical } from "../language/words";
import { findCommunities, seededRandom } from "./communities";
import { findLookAlikes } from "./look-alikes";
import { countTerms, keyTermsOf, type Point, placeAmong } from "./profile";
import { countFeatures, fitVectoriser } from "./vectors";

const SAMPLE_SIZE = 6_000;
const MIN_ROWS = 3;
const PASSES = 3;

/** Sentences about one thing, the most typical first. */
export type Cluster = Statement[];

/**
 * Groups sentences by their wording, preferring precision to coverage: what fits loosely is left out.
 * Words that are as common in `contrast`, such as those of both praise and complaints, count for little.
 */
export function clusterByWording(statements: Statement[], contrast: Statement[]): Cluster[] {
  const topical = statements.filter(({ terms }) => terms.some(isTopical));
  const sampled = sample(topical);
  const wordings = sampled.map(({ terms }) => terms);
  const emphasis = emphasisAgainst(
    wordings,
    sample(contrast).map(({ terms }) => terms),
  );
  const vectorise = fitVectoriser(wordings, emphasis);
  const pointOf = (statement: Statement) => ({ statement, vector: vectorise(statement.terms) });
  const points = sampled.map(pointOf);
  const termCounts = countTerms(points);

  const refine = (groups: Point[][]) => {
    const merged = findLookAlikes(groups)
      .map((family) => family.flatMap((index) => groups[index] ?? []))
      .filter(({ length }) => length >= MIN_ROWS);
    const keyTerms = merged.map((group) =>
      keyTermsOf(group, termCounts).filter((term) => emphasis(term) >= 0.5),
    );
    const place = placeAmong(merged, keyTerms);
    const regrouped = merged.map((): Point[] => []);
    for (const point of points) regrouped[place(point)?.group ?? -1]?.push(point);
    return { place, groups: regrouped };
  };
  const communities = findCommunities(points.map(({ vector }) => vector));
  let refined = refine(communities.map((nodes) => nodes.flatMap((node) => points[node] ?? [])));
  for (let pass = 1; pass < PASSES; pass++) refined = refine(refined.groups);

  const placed = refined.groups.map((): { statement: Statement; fit: number }[] => []);
  for (const statement of topical) {
    const place = refined.place(pointOf(statement));
    if (place) placed[place.group]?.push({ statement, fit: place.fit });
  }
  const enough = Math.max(MIN_ROWS, Math.min(countRows(topical) / 300, 20));
  return findLookAlikes(refined.groups)
    .map((family) => family.flatMap((index) => placed[index] ?? []).sort((a, b) => b.fit - a.fit))
    .map((members) => members.map(({ statement }) => statement))
    .filter((cluster) => countRows(cluster) >= enough);
}

export function countRows(statements: Statement[]): number {
  return new Set(statements.map(({ row }) => row)).size;
}

/** At random, with few copies of any wording, since copies would be each other's only neighbours. */
function sample(statements: Statement[]): Statement[] {
  const random = seededRandom();
  const copies = new Map<string, number>();
  return statements
    .filter(({ terms }) => {
      const key = terms.join(" ");
      copies.set(key, (copies.get(key) ?? 0) + 1);
      return (copies.get(key) ?? 0) <= MIN_ROWS;
    })
    .map((statement) => ({ statement, order: random() }))
    .sort((a, b) => a.order - b.order)
    .slice(0, SAMPLE_SIZE)
    .map(({ statement }) => statement);
}

/** From 1 for a feature that `others` lack, down towards 0 for one that is mostly theirs. */
function emphasisAgainst(ours: string[][], others: string[][]): (feature: string) => number {
  const [here, there] = [countFeatures(ours), countFeatures(others)];
  return (feature) => {
    const rate = (here.get(feature) ?? 0) / ours.length;
    const otherRate = Math.max(0, (there.get(feature) ?? 0) - 1) / Math.max(others.length, ours.length);
    return rate / (rate + otherRate);
  };
}
