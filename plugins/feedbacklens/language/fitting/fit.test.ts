import { expect, it } from "vitest";
import { DIMENSIONS, MODELS } from "../../embedding/models";
import english from "../weights/english.json";
import multilingual from "../weights/multilingual.json";
import rules from "../weights/rules.json";
import { readExamples } from "./examples";
import { fitWeights } from "./fit";

const examples = readExamples(`${import.meta.dirname}/examples`);

it("has weights that fit today's rules and examples (if not, `npm run fit`)", async () => {
  const { features } = await fitWeights(examples, null);
  expect(Object.keys(features)).toEqual(Object.keys(rules.features));
  const stored = Object.values(rules.features).flat();
  const gaps = Object.values(features)
    .flat()
    .map((weight, at) => Math.abs(weight - stored[at]));
  expect(Math.max(...gaps)).toBeLessThanOrEqual(1);
});

it.each(Object.entries({ english, multilingual }))("has weights for the %s embedder", (family, weights) => {
  expect(weights.embedder).toBe(MODELS[family].name);
  expect(weights.dimensions).toHaveLength(DIMENSIONS);
});

it("has no example twice", () => {
  const texts = examples.map(({ text }) => text);
  expect(texts.filter((text, at) => texts.indexOf(text) !== at)).toEqual([]);
});
