import { expect, test } from "vitest";
import { z } from "zod";
import { startingFrom } from "./earlier-run";
import { changedBy, fieldsOf, fileFieldOf, shownValue } from "./fields";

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

const grouped = z.toJSONSchema(
  z.object({
    sheet: z
      .string()
      .optional()
      .meta({ clears: ["column"] }),
    column: z.string().optional(),
    until: z.iso.date().optional().meta({ group: "Period" }),
    language: z
      .enum(["en"])
      .optional()
      .meta({ labels: { en: "English" }, needsModel: true }),
    weight: z.number().default(1),
  }),
  { io: "input" },
);

test("meta groups and labels a field, and an empty list of choices leaves it out", () => {
  expect(fieldsOf(grouped, { sheet: [], column: [], weight: [] })).toMatchObject([
    { name: "until", group: "Period", control: { kind: "date" } },
    { name: "language", needsModel: true, control: { options: [{ value: "en", label: "English" }] } },
  ]);
});

test("a value in other words shows as the preview's choice, and goes when its sheet changes", () => {
  const [sheet, column] = fieldsOf(grouped, { column: [{ value: "B", label: "B (body)", selected: true }] });
  expect(shownValue(column, { column: "body" })).toBe("B");
  expect(changedBy(sheet, "May", { column: "B", weight: 2 })).toEqual({ sheet: "May", weight: 2 });
});

test("an earlier run gives its file and choices, with a link's changes on top", () => {
  const input = { file: "f1", sheet: "May", column: "B", weight: 1 };
  const run = { plugin: "p", input, fileName: "a.xlsx", goal: null };
  expect(startingFrom(run, '{"column":null,"until":"2025-01-31","file":"f2","stray":1}', grouped)).toEqual({
    plugin: "p",
    file: { id: "f1", name: "a.xlsx" },
    options: { sheet: "May", until: "2025-01-31" },
    named: ["column", "until", "file", "stray"],
    goal: "",
  });
  expect(() => startingFrom(run, '{"col', grouped)).toThrow("damaged");
});
