import fc from "fast-check";
import { expect, it } from "vitest";
import { readArguments, readModelJson } from "./json";

const objectText = fc.dictionary(fc.string(), fc.jsonValue()).map((object) => JSON.stringify(object));

it("reads any JSON object as it is", () => {
  fc.assert(
    fc.property(
      objectText,
      (text) => void expect(readModelJson(text)).toEqual({ ok: true, value: JSON.parse(text) }),
    ),
  );
});

it("accepts no proper prefix of one", () => {
  fc.assert(
    fc.property(objectText, (text) => {
      const prefixes = Array.from({ length: text.length - 1 }, (_, index) => text.slice(0, index + 1));
      for (const read of [readModelJson, readArguments])
        expect(prefixes.filter((prefix) => !read(prefix).cutOff)).toEqual([]);
    }),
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

it.each([
  ['{"text":"He typed "}" and then', "more after the end"],
  ['{"ids":["a","b",...]}', "ellipsis"],
  ['{"ids":["a"], …}', "ellipsis"],
  ['{"text": }', "no value"],
  [String.raw`{"text":"C:\Users\nick"}`, "two ways"],
])("runs no guess at the arguments %s", (text, cause) => {
  expect(readArguments(text)).toMatchObject({ ok: false, message: expect.stringContaining(cause) });
});

it("keeps the backslashes and dots in a string that it mends", () => {
  expect(
    readArguments(String.raw`{text: "C:\Users\dan \d+ \user \\d \u00e9...", next: 'a\nb',}`).value,
  ).toEqual({
    text: "C:\\Users\\dan \\d+ \\user \\d é...",
    next: "a\nb",
  });
});
