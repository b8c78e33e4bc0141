import { createHash } from "node:crypto";
import { type Comparison, MEASURES, type Measure, type Spread, type Trial } from "../shapes/evaluations";

const SHUFFLES = 2000;
const SIGNIFICANT = 0.05;
const MORE_IS_BETTER = new Set<Measure>(["passed", "passedAtOnce", "score"]);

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
    const pairs = cases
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
  // Bytes that look random and are always the same, so that a page shows one figure however often it is loaded.
  const outputLength = 4 * SHUFFLES * pairs.flat(2).length;
  const random = createHash("shake128", { outputLength }).digest();
  let [offset, asLarge] = [-4, 0];
  const shuffled = ([first, second]: Pair): Pair => {
    const values = [...first, ...second]
      .map((value) => {
        offset += 4;
        return { value, order: random.readUInt32LE(offset) };
      })
      .sort((a, b) => a.order - b.order)
      .map(({ value }) => value);
    return [values.slice(0, first.length), values.slice(first.length)];
  };
  // Sums in another order differ in their last digits.
  const atLeast = Math.abs(difference) * (1 - 1e-9) - 1e-12;
  for (let round = 0; round < SHUFFLES; round += 1) {
    if (Math.abs(differenceOf(pairs.map(shuffled))) >= atLeast) asLarge += 1;
  }
  return (asLarge + 1) / (SHUFFLES + 1);
}
