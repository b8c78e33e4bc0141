import { expect, test } from "vitest";
import { sharesOver } from "./shares";

const seriesOf = (sizes: number[]): any => ({ points: sizes.map((count) => ({ compared: { count } })) });

test("one row in a thin month does not set a chart's scale", () => {
  const { shares, top } = sharesOver(seriesOf([4, 0, 200, 300, 400]), [1, 0, 2, 6, 4]);
  expect(top).toBe(0.02);
  expect(shares.map(({ thin }) => thin)).toEqual([true, true, false, false, false]);
});

test("in a small file, the one larger week does not cut off all the others", () => {
  const { shares, top } = sharesOver(seriesOf([10, 10, 12, 10, 25]), [1, 2, 0, 1, 1]);
  expect(top).toBe(0.2);
  expect(shares.some(({ thin }) => thin)).toBe(false);
});
