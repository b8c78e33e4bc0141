import fc from "fast-check";
import { expect, it } from "vitest";
import { compare } from "./compare";

/** Each case is a pair of lists: its values under the first variant and under the second. */
function compared(measure, ...cases) {
  const trials = cases.flatMap((sides, index) =>
    sides.flatMap((values, variant) =>
      values.map((value) => ({ case: index, variant, measures: { [measure]: value } })),
    ),
  );
  return compare(trials)[0];
}

it("gives the spread between repeats, not between cases", () => {
  const { variants, difference } = compared(
    "tokens",
    [
      [9, 11],
      [19, 21],
    ],
    [
      [999, 1001],
      [1009, 1011],
    ],
  );
  expect(variants[0]).toEqual({ mean: 505, deviation: Math.SQRT2, least: 9, most: 1001 });
  expect(difference).toBe(10);
});

it.each([
  [3, 2 / 20, "unclear"],
  [5, 2 / 252, "better"],
])("with %i repeats that all fail and then all pass, nears the exact p", (repeats, exact, verdict) => {
  const result = compared("passed", [Array(repeats).fill(0), Array(repeats).fill(1)]);
  expect(Math.abs(result.p - exact)).toBeLessThan(exact / 2);
  expect(result.verdict).toBe(verdict);
});

it("swaps runs only within a case, also while one variant has more of them", () => {
  // Of the 3 × 6 ways to deal these out, only this one and no other differs as much.
  const { p } = compared(
    "tokens",
    [[0], [9, 9]],
    [
      [100, 100],
      [101, 101],
    ],
  );
  expect(p).toBeCloseTo(1 / 18, 1.5);
});

it("counts more tokens as worse", () => {
  expect(
    compared("tokens", [
      [1, 2, 3, 4, 5],
      [11, 12, 13, 14, 15],
    ]).verdict,
  ).toBe("worse");
});

it("leaves out a case that only one variant has finished", () => {
  expect(compared("seconds", [[1], [2]], [[100], []]).difference).toBe(1);
});

it("gives no score for a case whose sound runs have none", () => {
  const trials = [0, 1].flatMap((variant) =>
    [{ passed: 1 }, { passed: 0, score: 0 }].map((measures) => ({ case: 0, variant, measures })),
  );
  expect(compare(trials).map(({ measure }) => measure)).toEqual(["passed"]);
});

it("finds no difference between the same values in any order", () => {
  fc.assert(
    fc.property(
      fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1, maxLength: 6 }),
      (values) => {
        expect(compared("score", [values, values.toReversed()])).toMatchObject({ p: 1, verdict: "unclear" });
      },
    ),
    { numRuns: 20 },
  );
});
