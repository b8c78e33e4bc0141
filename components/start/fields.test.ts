import { expect, test } from "vitest";
import { z } from "zod";
import { fieldsOf, fileFieldOf } from "./fields";

const schema = z.toJSONSchema(
  z.object({
    file: z.string().meta({ title: "Export", accept: [".csv"] }),
    product: z.string().meta({ title: "Product", description: "Its name" }),
    tone: z.enum(["plain", "formal"]).default("plain"),
    most: z.int().min(1).max(9).nullish(),
    strict: z.boolean().default(true),
    columns: z.array(z.string()).optional(),
    years: z.array(z.number()).optional(),
  }),
  { io: "input" },
);

test("each kind of property gets its control, and the file is set apart", () => {
  expect(fileFieldOf(schema)).toMatchObject({ title: "Export", accept: [".csv"] });
  expect(fieldsOf(schema)).toMatchObject([
    { name: "product", title: "Product", description: "Its name", required: true, control: { kind: "text" } },
    {
      name: "tone",
      initial: "plain",
      required: false,
      control: { kind: "one-of", options: [{ value: "plain" }, { value: "formal" }] },
    },
    { name: "most", control: { kind: "number", min: 1, max: 9, whole: true } },
    { name: "strict", initial: true, control: { kind: "boolean" } },
    { name: "columns", control: { kind: "lines", numeric: false } },
    { name: "years", control: { kind: "lines", numeric: true } },
  ]);
});

test("a preview's choices become the options, with those in effect chosen", () => {
  const offered = [
    { value: "A", label: "Title", selected: false },
    { value: "B", label: "Body", selected: true },
  ];
  const fields = fieldsOf(schema, { columns: offered, product: offered });
  expect(fields.find(({ name }) => name === "columns")).toMatchObject({
    initial: ["B"],
    control: { kind: "some-of", options: offered },
  });
  expect(fields.find(({ name }) => name === "product")).toMatchObject({
    initial: "B",
    control: { kind: "one-of" },
  });
});
