import fc from "fast-check";
import { expect, it } from "vitest";
import { readModelJson } from "./json";

const objectText = fc.dictionary(fc.string(), fc.jsonValue()).map((object) => JSON.stringify(object));

it("reads any JSON object as it is", () => {
  fc.assert(
    fc.property(
      objectText,
      (text) => void expect(readModelJson(text)).toEqual({ ok: true, value: JSON.parse(text) }),
    ),
  );
});

it("never mends one that breaks off", () => {
  fc.assert(
    fc.property(objectText, fc.nat(), (text, at) => {
      expect(readModelJson(text.slice(0, 1 + (at % (text.length - 1))))).toMatchObject({
        ok: false,
        cutOff: true,
      });
    }),
    { numRuns: 500 },
  );
});

it.each([
  '```json\n{"a": "it\'s", "b": [true]}\n```',
  'Here you are: {"a": "it\'s", "b": [true]} Is that "right"?',
  '{a: "it\'s", b: [true,],}',
  "{'a': 'it\\'s', 'b': [True]}",
])("mends %j", (text) => {
  expect(readModelJson(text)).toEqual({ ok: true, value: { a: "it's", b: [true] } });
});

it.each(['{"a": 1}{"a": 2}', '[{"a": 1}]', "null", "No."])("refuses %j", (text) => {
  expect(readModelJson(text)).toMatchObject({ ok: false, cutOff: false });
});
