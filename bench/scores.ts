import { tally } from "@/plugins/feedbacklens/themes/vectors";

export type Pair = [truth: string, found: string];

const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** The share of rows whose label is the commonest in their group. */
export function purity(pairs: Pair[]): number {
  const groups = [...new Set(pairs.map(([, found]) => found))];
  const commonest = (group: string) =>
    Math.max(...tally(pairs.filter(([, found]) => found === group).map(([truth]) => truth)).values());
  return total(groups.map(commonest)) / pairs.length;
}

export function macroF1(pairs: Pair[]): number {
  const labels = [...new Set(pairs.map(([truth]) => truth))];
  const f1 = (label: string) =>
    (2 * pairs.filter(([truth, found]) => truth === label && found === label).length) /
    pairs.flat().filter((value) => value === label).length;
  return total(labels.map(f1)) / labels.length;
}

/** Adjusted mutual information (Vinh, Epps and Bailey, 2010), over the mean of the two entropies. */
export function adjustedMutualInformation(pairs: Pair[]): number {
  const n = pairs.length;
  const sizes = (key: (pair: Pair) => string) => [...tally(pairs.map(key)).values()];
  const entropy = (counts: number[]) => -total(counts.map((count) => (count / n) * Math.log(count / n)));
  const [truths, founds] = [sizes(([truth]) => truth), sizes(([, found]) => found)];
  const mutual = entropy(truths) + entropy(founds) - entropy(sizes((pair) => pair.join("\n")));

  const logFactorials = [0];
  for (let k = 1; k <= n; k++) logFactorials.push((logFactorials[k - 1] ?? 0) + Math.log(k));
  const logChoose = (of: number, taken: number) =>
    (logFactorials[of] ?? 0) - (logFactorials[taken] ?? 0) - (logFactorials[of - taken] ?? 0);
  let expected = 0;
  for (const a of truths) {
    for (const b of founds) {
      for (let shared = Math.max(1, a + b - n); shared <= Math.min(a, b); shared++) {
        const chance = Math.exp(logChoose(a, shared) + logChoose(n - a, b - shared) - logChoose(n, b));
        expected += chance * (shared / n) * Math.log((n * shared) / (a * b));
      }
    }
  }
  return (mutual - expected) / ((entropy(truths) + entropy(founds)) / 2 - expected);
}
