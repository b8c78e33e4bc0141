import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rowsOf } from "../testing/rows";
import { fingerprintsOf, matchRows, UNDATED } from "./fingerprints";

const LONG = ["first", "second", "third"].map(
  (word) => `The ${word} bike that I tried would not unlock at all`,
);

async function printsOf(lines: string[][], dated: boolean) {
  const file = stringify([["review", "date"], ...lines]);
  return fingerprintsOf(await rowsOf(file, { textColumns: ["review"], dateColumn: dated ? "date" : "none" }));
}

function sorted({ text, day }) {
  const order = [...text.keys()].sort((a, b) => text[a] - text[b] || day[a] - day[b]);
  return { text: Float64Array.from(order, (at) => text[at]), day: Float64Array.from(order, (at) => day[at]) };
}

async function shared(earlier: string[][], later: string[][], dated = [true, true]) {
  const places = matchRows(await printsOf(later, dated[1]), sorted(await printsOf(earlier, dated[0])));
  return Array.from(places, (place) => place !== -1);
}

const on = (day: number, ...texts: string[]) => texts.map((text) => [text, `2025-03-${10 + day}`]);

describe("rows that two exports share", () => {
  it("have the same words and day, however they are spaced or quoted", async () => {
    const later = [...on(1, ` ${LONG[0].toUpperCase()}!`), ...on(2, LONG[1]), ...on(1, LONG[2])];
    expect(await shared(on(1, LONG[0], LONG[1]), later)).toEqual([true, false, false]);
  });

  it("are only as many as the earlier export had", async () => {
    const later = on(1, LONG[0], "slow", "slow", "slow");
    expect(await shared(on(1, LONG[0], "slow", "slow"), later)).toEqual([true, true, true, false]);
  });

  it.each([[[false, false]], [[true, false]], [[false, true]]])(
    "are short ones only within the overlap, with dates in %j",
    async (dated) => {
      const [earlier, later] = [
        on(1, "slow", "slow", LONG[0]),
        on(1, LONG[0], "slow", LONG[1], "slow", LONG[2]),
      ];
      expect(await shared(earlier, later, dated)).toEqual([true, true, false, false, false]);
    },
  );

  it("are all of a file that is uploaded again in any order, each in a place of its own", () => {
    const line = fc.tuple(fc.nat(4), fc.constantFrom(UNDATED, 1, 2), fc.double({ noNaN: true }));
    const prints = (lines) => ({
      text: Float64Array.from(lines, ([text]) => text),
      day: Float64Array.from(lines, ([, day]) => day),
      distinctive: Uint8Array.from(lines, ([text]) => text % 2),
    });
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const places = matchRows(prints(lines.toSorted((a, b) => a[2] - b[2] || 0)), sorted(prints(lines)));
        expect([...places.sort()]).toEqual([...lines.keys()]);
      }),
      { seed: 1 },
    );
  });
});
