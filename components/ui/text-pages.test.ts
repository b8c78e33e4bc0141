import fc from "fast-check";
import { expect, it } from "vitest";
import { findIn, MOST_MATCHES, pageStarts, stretchesOf } from "./text-pages";

const texts = fc.string({
  unit: fc.constantFrom("a", "B", "b", ".", "\n", "😀", "(", "\\"),
  maxLength: 120,
  size: "max",
});

it("shows all of a text once, in whole characters, and marks every match across the pages", () => {
  fc.assert(
    fc.property(
      texts,
      fc.constantFrom("ab", ".", "(\\", "bb", "😀"),
      fc.integer({ min: 2, max: 20 }),
      (text, words, size) => {
        const starts = pageStarts(text, size);
        const matches = findIn(text, words);
        const pages = starts.map((from, index) =>
          stretchesOf(text, { from, to: starts[index + 1] ?? text.length }, matches),
        );
        const joined = (stretches) => stretches.map((stretch) => stretch.text).join("");
        expect(joined(pages.flat())).toBe(text);
        expect(pages.map(joined).filter((page) => page.length > size || !page.isWellFormed())).toEqual([]);
        const count = text.toLowerCase().split(words).length - 1;
        expect(joined(pages.flat().filter(({ match }) => match)).toLowerCase()).toBe(words.repeat(count));
      },
    ),
  );
});

it("stops looking at the most matches that it counts", () => {
  expect(findIn("a".repeat(MOST_MATCHES + 5), "A")).toHaveLength(MOST_MATCHES);
});
