import { expect, it } from "vitest";
import { inputFrom } from "./input-options";

const schema = {
  properties: {
    title: { type: "string" },
    top: { type: "integer" },
    strict: { type: "boolean" },
    columns: { type: "array", items: { type: "string" } },
  },
};

it.each([
  [["title=2024"], { title: "2024" }],
  [["title=a=b"], { title: "a=b" }],
  [["top=5", "strict=false"], { top: 5, strict: false }],
  [["columns=B, 7"], { columns: ["B", "7"] }],
  [["columns=B", "columns=C"], { columns: ["B", "C"] }],
  [['columns=["Why, exactly?"]'], { columns: ["Why, exactly?"] }],
])("reads %j", (pairs, input) => {
  expect(inputFrom(pairs, schema)).toEqual(input);
});

it("refuses an option with no value", () => {
  expect(() => inputFrom(["top"], schema)).toThrow("KEY=VALUE");
});
