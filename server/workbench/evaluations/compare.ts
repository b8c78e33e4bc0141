import { createHash } from "node:crypto";
import {
  type Comparison,
  MEASURES,
  type Measure,
  MOST_TRIALS,
  type Spread,
  type Trial,
} from "../shapes/evaluations";

const SHUFFLES = 2000;
const SIGNIFICANT = 0.05;
const MORE_IS_BETTER = new Set<Measure>(["passed", "passedAtOnce", "score"]);
/** Numbers that look random and are always the same, so that a page shows one figure however often it is loaded. */
const RANDOM = new Uint16Array(
  new Uint8Array(createHash("shake128", { outputLength: SHUFFLES * MOST_TRIALS }).digest()).buffer,
);

/** One case's values under each variant. */
type Pair = [number[], number[]];

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;

/** Every case counts alike, and only once both variants have a result for it. */
export function compare(trials: Trial[]): Comparison[] {
  const cases = [...new Set(trials.map((trial) => trial.case))];
  return (Object.keys(MEASURES) as Measure[]).flatMap((measure) => {
    const valuesOf = (index: number, variant: number) =>
      trials.flatMap((trial) =>
        trial.case === index && trial.variant === variant ? (trial.measures?.[measure] ?? []) : [],
      );
    // Otherwise only the zeros of its failed runs would count.
    const isUnscored = (index: number) =>
      trials.some(
        ({ case: own, measures }) => own === index && measures?.passed && measures.score === undefined,
      );
    const pairs = cases
      .filter((index) => measure !== "score" || !isUnscored(index))
      .map((index): Pair => [valuesOf(index, 0), valuesOf(index, 1)])
      .filter((pair) => pair.every((values) => values.length > 0));
    if (pairs.length === 0) return [];
    const difference = differenceOf(pairs);
    const p = chanceOf(pairs, difference);
    const direction = difference > 0 === MORE_IS_BETTER.has(measure) ? "better" : "worse";
    return {
      measure,
      variants: [spreadOf(pairs.map(([first]) => first)), spreadOf(pairs.map(([, second]) => second))],
      difference,
      p,
      verdict: p < SIGNIFICANT ? direction : "unclear",
    };
  });
}

function differenceOf(pairs: Pair[]): number {
  return mean(pairs.map(([first, second]) => mean(second) - mean(first)));
}

function spreadOf(cases: number[][]): Spread {
  const squares = cases.flatMap((values) => values.map((value) => (value - mean(values)) ** 2));
  const freedom = squares.length - cases.length;
  return {
    mean: mean(cases.map(mean)),
    deviation: freedom > 0 ? Math.sqrt(sum(squares) / freedom) : null,
    least: Math.min(...cases.flat()),
    most: Math.max(...cases.flat()),
  };
}

/** A two-sided permutation test, which assumes nothing of the values' shape and so suits a few runs. */
function chanceOf(pairs: Pair[], difference: number): number {
  // Sums in another order differ in their last digits.
  const atLeast = Math.abs(difference) * (1 - 1e-9) - 1e-12;
  if (atLeast <= 0) return 1;
  const differences = new Float64Array(SHUFFLES);
  let offset = 0;
  for (const [first, second] of pairs) {
    const values = Float64Array.from([...first, ...second]);
    const total = sum(first) + sum(second);
    for (let round = 0; round < SHUFFLES; round += 1) {
      // Only the first variant's runs are drawn, in place: the second has what is left.
      let drawn = 0;
      for (let at = 0; at < first.length; at += 1) {
        const from = at + ((RANDOM[offset++ % RANDOM.length] ?? 0) % (values.length - at));
        const value = values[from] ?? 0;
        values[from] = values[at] ?? 0;
        values[at] = value;
        drawn += value;
      }
      differences[round] = (differences[round] ?? 0) + (total - drawn) / second.length - drawn / first.length;
    }
  }
  const asLarge = differences.filter((each) => Math.abs(each) / pairs.length >= atLeast).length;
  return (asLarge + 1) / (SHUFFLES + 1);
}
