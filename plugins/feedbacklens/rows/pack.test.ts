import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import {
  asideSchema,
  graveSchema,
  kindSchema,
  labellerSchema,
  sentimentSchema,
  settledSchema,
} from "../vocabulary";
import { TextColumnBuilder, textAt } from "./columns";
import { buildLabels, labelAt, unpackLabels } from "./labels";
import { pack, unpack } from "./pack";

it("gives back any texts and numbers, wherever the packed bytes lie", () => {
  const texts = fc.array(fc.string({ unit: "grapheme", maxLength: 200 }));
  fc.assert(
    fc.property(texts, fc.float64Array(), fc.nat(8), (given, numbers, shift) => {
      const builder = new TextColumnBuilder();
      for (const text of given) builder.add(text);
      const shifted = Buffer.concat([
        Buffer.alloc(shift),
        pack({ column: builder.finish(), numbers }),
      ]).subarray(shift);
      const { column, numbers: back } = unpack(shifted, z.any());
      expect(given.map((_, index) => textAt(column, index))).toEqual(given);
      expect([...back]).toEqual([...numbers]);
    }),
  );
});

it("gives back any labels", () => {
  const oneOf = (schema) => fc.constantFrom(...schema.options);
  const label = fc.record({
    kind: oneOf(kindSchema),
    sentiment: oneOf(sentimentSchema),
    themes: fc.array(fc.integer({ min: 1, max: 9999 })),
    aside: fc.option(oneOf(asideSchema)),
    grave: fc.option(oneOf(graveSchema)),
    burst: fc.option(fc.integer({ min: 1, max: 50 })),
    doubt: fc.constantFrom(0, 1),
    settled: fc.option(oneOf(settledSchema)),
    kindCorrected: fc.boolean(),
    labeller: oneOf(labellerSchema),
  });
  fc.assert(
    fc.property(fc.array(label), (given) => {
      const labels = unpackLabels(pack(buildLabels(given.length, (index) => given[index])));
      expect(given.map((_, index) => labelAt(labels, index))).toEqual(given);
    }),
  );
});
