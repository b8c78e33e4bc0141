import fc from "fast-check";
import { expect, test } from "vitest";
import { TextColumnBuilder } from "../rows/columns";
import { buildLabels } from "../rows/labels";
import { rowsOf } from "../testing/rows";
import { pageOfRows } from "./page";
import { rowsArguments } from "./shapes";

const template = await rowsOf("review\nThe app crashes when I export\nSync has stopped working\n");
const draft = { themes: [], areas: [] };

function column(texts: string[]) {
  const builder = new TextColumnBuilder();
  for (const text of texts) builder.add(text);
  return builder.finish();
}

/** Row numbers are indexes here. */
function ask(texts: string[], args: object, columns: object = {}) {
  const unknown = new Float64Array(texts.length).fill(Number.NaN);
  const rows = {
    ...template,
    count: texts.length,
    number: Uint32Array.from(texts.keys()),
    cells: [column(texts)],
    translations: [null],
    ...{ rating: unknown, day: unknown, votes: unknown },
    ...columns,
  };
  const label = {
    kind: "other",
    sentiment: "neutral",
    themes: [],
    aside: null,
    grave: null,
    burst: null,
  } as any;
  return pageOfRows(
    { rows, labels: buildLabels(texts.length, () => label), draft },
    rowsArguments.parse(args),
  );
}

const found = (texts: string[], search: string, columns?: object) =>
  ask(texts, { filter: { search }, limit: 200 }, columns).rows.map(({ row }) => row);

test("search finds exactly the rows that hold the phrase, in any case and script", () => {
  const text = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom(..."aAbéÉяЯ登🙂.(\\]^-"), maxLength });
  fc.assert(
    fc.property(fc.array(text(6), { maxLength: 30 }), text(3), (texts, phrase) => {
      const expected = [...texts.keys()].filter((at) =>
        texts[at].toLowerCase().includes(phrase.toLowerCase()),
      );
      expect(found(texts, phrase)).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});

test("search reads translations, takes either apostrophe, and misses nothing in a large column", () => {
  expect(
    found(["同期できない", "Can’t\nsync", "fine"], "can't sync", {
      translations: [column(["I can't sync", "", ""])],
    }),
  ).toEqual([0, 1]);
  const many = Array.from({ length: 20_000 }, (_, at) =>
    at % 7 === 0 ? `Über row ${at}` : `plain row ${at}`,
  );
  expect(ask(many, { filter: { search: "ÜBER" } }).total).toBe(Math.ceil(20_000 / 7));
});

test("a long row is cut around what was searched for", () => {
  const [{ text }] = ask([`${"🙂 so ".repeat(900)}refund${" on".repeat(900)}`], {
    filter: { search: "Refund" },
  }).rows;
  expect(text).toMatch(/^….{100,130}refund( on)+ ?o?…$/s);
  expect(text.isWellFormed()).toBe(true);
});

test("any page of a sort is that part of the whole order, with ties in file order and unknowns last", () => {
  const votes = fc.array(fc.constantFrom(Number.NaN, -1, 0, 0, 1, 2.5, 40), { maxLength: 40 });
  fc.assert(
    fc.property(votes, fc.nat(45), fc.integer({ min: 1, max: 12 }), (values, offset, limit) => {
      const rank = (at: number) => (Number.isNaN(values[at]) ? -99 : values[at]);
      const order = [...values.keys()].sort((a, b) => rank(b) - rank(a));
      const page = ask(
        values.map(String),
        { sort: "votes", offset, limit },
        { votes: Float64Array.from(values) },
      );
      expect(page.rows.map(({ row }) => row)).toEqual(order.slice(offset, offset + limit));
      expect(page.total).toBe(values.length);
    }),
    { numRuns: 500 },
  );
});

test.each([
  [{ themes: ["T9"] }, 'no theme "T9"'],
  [{ area: "A9" }, 'no area "A9"'],
  [{ version: "1.0" }, "no version column"],
  [{ segments: { Z: "Pro" } }, "no segments in column Z"],
])("a filter that names nothing is refused, not answered with no rows: %j", (filter, message) => {
  expect(() => ask(["a"], { filter })).toThrow(message);
});
