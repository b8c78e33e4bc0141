import { expect, it } from "vitest";
import { publish, spread } from "../publishing/testing/publish";
import { drawSample, wilsonInterval } from "../ranking/accuracy";
import { Ledger } from "../ranking/ledger";
import { unpackLabels } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { firstRevision } from "./testing/revision";

// Rows 2 to 201 are in problem themes.
const records = [
  ...spread(150, [80, 0], { themes: [1], doubt: (at) => [0.2, 0.9, 0.5][at] ?? 0 }),
  ...spread(50, [80, 0], { themes: [2, 1] }),
  ...spread(40, [80, 0], { themes: [3], kind: "praise" }),
  ...spread(40, [170, 100], { themes: [1] }),
  ...spread(20, [80, 0], { kind: "bug" }),
];
const first = firstRevision(await publish(records));
const sample = await first.query("accuracy_sample");
const pairs = ({ rows }) => rows.map(({ row, themeId }) => ({ row, themeId }));
const record = {
  type: "record_accuracy",
  verdicts: pairs(sample).map((pair, at) => ({ ...pair, belongs: at >= 7 })),
};
const wrong = sample.rows.slice(0, 7).map(({ row }) => row);
const mend = { type: "move_rows", rows: wrong, to: null };

it("gives Wilson's interval as Newcombe (1998) tabulates it", () => {
  expect(wilsonInterval({ count: 81, of: 263 })).toEqual({ low: 0.2553, high: 0.3662 });
  expect(wilsonInterval({ count: 0, of: 20 })).toEqual({ low: 0, high: 0.1611 });
  expect(wilsonInterval({ count: 29, of: 29 })).toEqual({ low: 0.883, high: 1 });
});

it("draws each row of a problem theme equally often, over many files, and no other row", () => {
  const rows = unpackRows(first.files["rows.bin"]);
  const ledger = Ledger.behind(first.analysis, rows, unpackLabels(first.files["labels.bin"]));
  const times = new Array(200).fill(0);
  for (let file = 0; file < 1_000; file += 1) {
    rows.source.sha256 = (file * 4_294_967).toString(16).padStart(8, "0");
    for (const { row } of drawSample(ledger, first.analysis.themes).drawn) times[row - 2] += 1;
  }
  expect(times).toHaveLength(200);
  // Pearson's statistic, with 199 degrees of freedom, passes 266 once in a thousand.
  expect(times.reduce((sum, count) => sum + (count - 250) ** 2 / (250 * 0.75), 0)).toBeLessThan(266);
});

it("states the agreement, which mending the sampled rows leaves as it is", async () => {
  const measured = await first.edit(record);
  expect(measured.report).toContain(
    "A person checked a random 50 of the 200 comments in problem themes, and found 43 in the right theme: **86%** (95% interval 74% to 93%). That measures the grouping of revision 1.",
  );
  const mended = await measured.edit(mend);
  expect(mended.analysis.accuracy).toEqual({ ...measured.analysis.accuracy, regrouped: true });
  expect(mended.report).toContain("rows have been regrouped since");
  expect(await mended.findings()).toEqual([]);
});

it("keeps the sample through edits, showing a mended row where it was", async () => {
  const edited = await first.edit(
    mend,
    { type: "rename_theme", themeId: "T1", name: "Locks" },
    { type: "confirm_rows", rows: [3] },
  );
  const again = await edited.query("accuracy_sample");
  expect(pairs(again)).toEqual(pairs(sample));
  expect(again.rows.filter(({ moved }) => moved).map(({ row }) => row)).toEqual(wrong);
  const measured = await edited.edit(record);
  expect(measured.analysis.accuracy).toMatchObject({ revision: 4, population: 200, agreed: 43 });
  expect(await measured.findings()).toEqual([]);
});

it("refuses verdicts on some of the sample, or on other rows", async () => {
  const [, ...rest] = record.verdicts;
  await expect(first.edit({ ...record, verdicts: rest })).rejects.toThrow("each needs a verdict");
  await expect(first.edit({ ...record, verdicts: [rest[0], ...rest] })).rejects.toThrow(
    "not of the sample's rows",
  );
});

it("recomputes the figures and the draw in the check", async () => {
  const measured = await first.edit(record);
  for (const change of [
    (accuracy) => Object.assign(accuracy, { agreed: 44 }),
    (accuracy) => Object.assign(accuracy.interval, { low: 0.8 }),
    (accuracy) => Object.assign(accuracy, { population: 199 }),
    (accuracy) => Object.assign(accuracy.verdicts[0], { belongs: true }),
    (accuracy) => Object.assign(accuracy.verdicts[0], { row: 250 }),
  ]) {
    const analysis = structuredClone(measured.analysis);
    change(analysis.accuracy);
    const findings = await measured.findings({ "feedback_analysis.json": JSON.stringify(analysis) });
    expect(findings).toContainEqual(
      expect.objectContaining({ document: "feedback_analysis.json", subject: "accuracy" }),
    );
  }
});

it("queues doubtful rows, the least certain first, until a person settles them", async () => {
  const queue = async (revision) => (await revision.query("doubtful_rows")).rows.map(({ row }) => row);
  expect(await queue(first)).toEqual([3, 4, 2]);
  const settled = await first.edit(
    { type: "confirm_rows", rows: [3] },
    { type: "move_rows", rows: [2], to: "T2" },
  );
  expect(await queue(settled)).toEqual([4]);
  expect(settled.analysis.accuracy).toBeNull();
  expect((await queue(await first.edit(record))).slice(0, 7)).toEqual(wrong.toSorted((a, b) => a - b));
});
