import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_PASSAGE_LENGTH, MAX_PASSAGE_LINES, readPassage } from "./passage";

it("clips a range that runs past the end", () => {
  expect(readPassage(["a", "b", "c"], { fromLine: 2, toLine: 99 })).toBe("b\nc\n\n[Lines 2 to 3 of 3.]");
});

it.each([
  [{ fromLine: 4, toLine: 9 }, "Choose a fromLine from 1 to 3."],
  [{ fromLine: 3, toLine: 2 }, "toLine must be at least fromLine (3)."],
  [{ fromLine: 1, toLine: 1, fromColumn: 9 }, "Line 1 ends at column 1."],
])("says what to change in %j", (range, message) => {
  expect(() => readPassage(["a", "b", "c"], range)).toThrow(message);
});

it("gives the whole file, in bounded parts, to a reader who follows its directions", () => {
  const run = fc.oneof(
    fc.nat(15_000).map((length) => [`x${"🙂".repeat(length)}`]),
    fc
      .tuple(fc.constantFrom("", "short", "y".repeat(100)), fc.nat(600))
      .map(([line, n]) => Array(n + 1).fill(line)),
  );
  fc.assert(
    fc.property(fc.array(run, { minLength: 1, maxLength: 5 }), (runs) => {
      const lines = runs.flat();
      let read = "";
      let range = { fromLine: 1, toLine: lines.length + 5 };
      while (range) {
        const answer = readPassage(lines, range);
        const text = answer.slice(0, answer.lastIndexOf("\n\n["));
        expect(text.length).toBeLessThanOrEqual(MAX_PASSAGE_LENGTH);
        expect(text.split("\n").length).toBeLessThanOrEqual(MAX_PASSAGE_LINES);
        expect(text.isWellFormed()).toBe(true);
        const next = JSON.parse(answer.match(/\{.*\}/)?.[0] ?? "null");
        read += next && !next.fromColumn ? `${text}\n` : text;
        range = next;
      }
      expect(read).toBe(lines.join("\n"));
    }),
  );
});
