// How each set's labels are held against what RunLens found.
import type { Example } from "./data";
import type { Found } from "./runlens";
import type { Pair } from "./scores";

export const KINDS = ["bug", "request", "other"];

export type Scored = Example & { found: Found };

/** Rows with no theme count as one group. */
export const themePairs = (rows: Scored[]) => rows.map(({ labels, found }) => pair(labels, found.theme));

export const sentimentPairs = (rows: Scored[]) =>
  rows.map(({ labels, found }) => pair(labels, found.sentiment));

export function kindPairs(rows: Scored[]): Pair[] {
  const kindOf = (label: string) =>
    /bug|problem/.test(label) ? "bug" : /request/.test(label) ? "request" : "other";
  return rows.map(({ labels, found }) => {
    const kinds = KINDS.filter((kind) => labels.some((label) => kindOf(label) === kind));
    return pair(kinds, kindOf(found.kind));
  });
}

/** Any of a text's labels is right, and a miss is charged to the first. */
function pair(labels: string[], found: string): Pair {
  return [labels.includes(found) ? found : (labels[0] ?? ""), found];
}

export function scored(examples: Example[], foundAt: (index: number) => Found | undefined): Scored[] {
  return examples.map((example, index) => {
    const found = foundAt(index);
    if (!found) throw new Error("The rows file is shorter than its source.");
    return { ...example, found };
  });
}
