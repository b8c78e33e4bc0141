import { expect, test } from "vitest";
import { z } from "zod";
import { jsonSchemaOf } from "@/server/runtime/json-schema";
import { argumentFields, parseArguments } from "./argument-fields";

const flat = z.object({ to: z.enum(["a", "b"]), text: z.string(), count: z.int().optional() });

test("plain arguments each get a field", () => {
  expect(argumentFields(jsonSchemaOf(flat), { to: "a", text: "Hi" })).toMatchObject([
    { name: "to", enum: ["a", "b"], required: true },
    { name: "text", type: "string", required: true },
    { name: "count", type: "integer", required: false },
  ]);
});

test("there are no fields if they would hide an argument", () => {
  expect(argumentFields(jsonSchemaOf(flat.extend({ tags: z.array(z.string()) })), {})).toBeUndefined();
  expect(argumentFields(jsonSchemaOf(flat), { constructor: "x" })).toBeUndefined();
  expect(argumentFields(undefined, {})).toBeUndefined();
});

test.each(["[]", "null", '{"a": 1', '"text"'])("%s is not an object of arguments", (text) => {
  expect(parseArguments(text)).toBeUndefined();
});
