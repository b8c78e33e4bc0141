import { expect, it } from "vitest";
import { kindPairs } from "./pairs";
import { macroF1, mutualInformation, type Pair } from "./scores";

it("agrees with scikit-learn", () => {
  const pairs = Array.from({ length: 200 }, (_, i): Pair => [`${i % 5}`, `${i % 3 ? i % 5 : (i * i) % 7}`]);
  const { ami, nmi } = mutualInformation(pairs);
  expect(ami).toBeCloseTo(0.4240551508144492, 10);
  expect(nmi).toBeCloseTo(0.4389865872834328, 10);
  expect(macroF1(pairs)).toBeCloseTo(0.7328511553725752, 10);
});

it("accepts any of a text's kinds, and charges a miss to the most specific", () => {
  const row = (labels, kind) => ({ text: "", labels, found: { kind, theme: "", sentiment: "" } });
  const both = ["rating", "feature request"];
  expect(kindPairs([row(both, "praise"), row(both, "request"), row(both, "bug")])).toEqual([
    ["other", "other"],
    ["request", "request"],
    ["request", "bug"],
  ]);
});
