import { expect, test } from "vitest";
import { formatDuration, formatShare } from "./format";

test("a share never rounds to none or to all", () => {
  expect([0, 1, 500, 999, 1000].map((part) => formatShare(part, 1000))).toEqual([
    "0%",
    "<1%",
    "50%",
    ">99%",
    "100%",
  ]);
  expect(formatShare(0, 0)).toBe("0%");
});

test("a duration carries into the next unit", () => {
  expect([12, 1540, 59_990, 119_700, 3_720_000].map(formatDuration)).toEqual([
    "12 ms",
    "1.5 s",
    "1 min",
    "2 min",
    "1 h 2 min",
  ]);
});
