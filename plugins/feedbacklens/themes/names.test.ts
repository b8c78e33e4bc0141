import { expect, it } from "vitest";
import { broadName } from "./names";

it.each([
  ["Import", ["recipe import fails"], "Recipe import fails, etc."],
  ["Import", ["recipe import fails", "slow"], "Import: recipe import fails, slow, etc."],
  ["Port", ["import fails"], "Port: import fails, etc."],
  ["Import", [], "Import: various problems"],
])("puts the subject %s first unless each of %j names it", (label, symptoms, name) => {
  expect(broadName(label, { symptoms, most: false, role: "problem", language: "en" })).toBe(name);
});
