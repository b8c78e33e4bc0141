import type { Statement } from "../language/annotate";
import { isTopical } from "../language/words";
import { indexVectors, normalise, sum, tally, type Vector } from "./vectors";

/** The least cosine between a sentence and the centre of its group. */
const MIN_FIT = 0.27;
/** The same, for a sentence whose kind is only implied. */
const MIN_IMPLIED_FIT = 0.36;

export interface Point {
  statement: Statement;
  vector: Vector;
}

export function centreOf(group: Point[]): Vector {
  return normalise(sum(group.map(({ vector }) => vector)));
}

export function countTerms(points: Point[]): Map<string, number> {
  return tally(points.flatMap(({ statement }) => [...new Set(statement.terms.filter(isTopical))]));
}

/** A key term is common in the group, and found there far more than elsewhere. Several must go together. */
export function keyTermsOf(group: Point[], overall: Map<string, number>): string[] {
  const scored = [...countTerms(group)]
    .map(([term, count]) => ({ term, count, score: count / (group.length + (overall.get(term) ?? count)) }))
    .sort((a, b) => b.score - a.score);
  const [best] = scored;
  if (!best) return [];
  const withBest = countTerms(group.filter(({ statement }) => statement.terms.includes(best.term)));
  return scored
    .filter(({ term, count, score }) => score >= best.score * 0.7 && (withBest.get(term) ?? 0) >= count * 0.4)
    .slice(0, 3)
    .map(({ term }) => term);
}

/** Returns a function that puts a sentence in the nearest group that it is near enough and shares a key term with. */
export function placeAmong(groups: Point[][], keyTerms: string[][]) {
  const cosinesWith = indexVectors(groups.map(centreOf));
  return ({ statement, vector }: Point) => {
    let best: { group: number; fit: number } | undefined;
    cosinesWith(vector).forEach((fit, group) => {
      if (fit < (best?.fit ?? (statement.implied ? MIN_IMPLIED_FIT : MIN_FIT))) return;
      if (keyTerms[group]?.some((term) => statement.terms.includes(term))) best = { group, fit };
    });
    return best;
  };
}
