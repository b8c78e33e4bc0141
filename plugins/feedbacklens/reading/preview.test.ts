import { stringify } from "csv-stringify/sync";
import { expect, it } from "vitest";
import { sourceOf } from "../testing/rows";
import { sourceRowQuery, storeRows } from ".";
import { previewOf } from "./preview";

const preview = async (text, options = {}) => (await previewOf(sourceOf(text), options)).preview;
const selected = (choices) => choices.filter((choice) => choice.selected).map(({ value }) => value);

it("previews a file with no text column, so that the user can choose one", async () => {
  const text = "id,status\n1,open\n2,closed\n";
  expect((await preview(text)).problem).toMatch(/Choose the text columns/);
  expect(await preview(text, { textColumns: ["B"] })).toMatchObject({
    summary: "2 rows, 2 columns",
    problem: null,
    choices: {
      textColumns: [
        { value: "A", selected: false },
        { value: "B", selected: true },
      ],
      sheet: [],
      dateOrder: [],
    },
    excerpt: { rows: [{ row: 2, cells: ["1", "open"] }, { row: 3 }] },
  });
});

it("marks each column's role, and asks about dates that read both ways", async () => {
  const text = "date,stars,review,id\n03/04/2025,2,No lights at night,7\n";
  const asking = await preview(text);
  expect(asking.excerpt.columns.map(({ role }) => role)).toEqual(["Date", "Rating", "Text", undefined]);
  expect(asking.questions).toEqual([{ field: "dateOrder", text: expect.stringContaining('"03/04/2025"') }]);
  expect(selected(asking.choices.dateOrder)).toEqual([]);
  expect(selected(asking.choices.customerColumn)).toEqual(["none"]);
  const answered = await preview(text, { dateOrder: "day_first" });
  expect([answered.questions, selected(answered.choices.dateOrder)]).toEqual([[], ["day_first"]]);
});

it("says that a large file's size is an estimate", async () => {
  const lines = Array.from(
    { length: 80_000 },
    (_, index) => `${100_000 + index},${index % 2 ? "No lights at night" : ""}\n`,
  );
  const { preview, size } = await previewOf(sourceOf(`id,review\n${lines.join("")}`), {});
  expect(preview.summary).toMatch(/^About 80,000 rows \(estimated/);
  expect(size.rows / 40_000).toBeCloseTo(1, 1);
  expect(new Set(size.sampleTexts)).toEqual(new Set(["No lights at night"]));
});

it("gives back any row's every cell from what the run stored, without the source", async () => {
  const cellsOf = (index) => [
    `rider\n${index} `.repeat(20),
    index % 3 ? `Ride ${index} was slow` : "N/A",
    "",
  ];
  const source = sourceOf(
    stringify([["name", "review", "tag"], ...Array.from({ length: 3_000 }, (_, index) => cellsOf(index))]),
  );
  const [files, notes] = [new Map(), []];
  const context: any = {
    input: {},
    source: async () => source,
    compute: async (task, argument) => task.run(argument),
    workspace: { readBytes: async (path) => files.get(path), write: (path, bytes) => files.set(path, bytes) },
    note: (note) => notes.push(note),
    progress() {},
  };
  await storeRows(context);
  context.source = () => Promise.reject(new Error("Read again"));
  await storeRows(context);
  expect(notes).toHaveLength(1);
  for (let index = 0; index < 3_000; index += 1) {
    const { cells } = (await sourceRowQuery.run({ row: index + 2 }, context)) as any;
    expect(cells.map(({ text }) => text)).toEqual(cellsOf(index));
  }
  expect(await sourceRowQuery.run({ row: 3 }, context)).toMatchObject({
    cells: [{ column: "A", name: "name", analysed: false }, { column: "B", analysed: true }, { column: "C" }],
  });
  await expect(sourceRowQuery.run({ row: 1 }, context)).rejects.toThrow(
    "Row 1 of feedback.csv holds no feedback",
  );
});
