import { expect, it } from "vitest";
import { memoryRun } from "@/server/runtime/testing/memory-runtime";
import { feedbackLens } from "..";
import { publish, SEASON } from "../publishing/testing/publish";
import { firstRevision } from "../revising/testing/revision";

const published = await publish(SEASON.records, SEASON);
const corrected = await firstRevision(published).edit(
  { type: "rename_theme", themeId: "T1", name: "Locks jam" },
  { type: "decide_item", itemId: "B2", status: "rejected", reason: "The bank sends them" },
);
const REWRITE = [
  ["write_backlog", {}],
  ["write_report", {}],
];

/** A model makes these calls on the corrected draft. `last` is what it read back from the last. */
async function followUp(...calls) {
  const remaining = [["read_feedback", {}], ...calls];
  let last = "";
  const provider = {
    async complete({ messages }) {
      last = messages.at(-1).text;
      const next = remaining
        .splice(0, 1)
        .map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) }));
      return { text: "", calls: next, cutOff: false, usage: null };
    },
  };
  const source = published.file;
  const run = memoryRun({
    plugin: feedbackLens,
    source,
    provider,
    goal: "Mend it",
    input: { useModel: false },
    workspace: corrected.files,
  });
  await run.advance();
  expect(run.state().status).toBe("succeeded");
  return { ...firstRevision(run, source), draft: JSON.parse(run.files()["themes-draft.json"]), last };
}

it("keeps people's corrections when a follow-up calls find_themes", async () => {
  const { documents, last } = await followUp(["find_themes", {}]);
  expect(documents).toEqual(corrected.documents);
  expect(last).toMatch(/Locks jam.*edit_themes/s);
});

it("refuses an item that would close a theme which nobody rejected", async () => {
  const { last } = await followUp(["write_backlog", { items: [{ themeIds: ["T1", "T2"] }] }]);
  expect(last).toContain("T1 (open) and T2 (rejected). Put them in separate items.");
});

it("records a follow-up's merges and drops, for later runs", async () => {
  const edits = { change: [{ id: "T1", include: { themeIds: ["T3"] } }], drop: ["T3", "T5"] };
  const { draft } = await followUp(["edit_themes", edits], ...REWRITE);
  expect(draft.retired.map(({ name: _, ...fate }) => fate)).toEqual([
    { id: "T3", into: "T1" },
    { id: "T5", into: null },
  ]);
  expect(draft.movedFromSample).toEqual([]);
});

it("keeps a row that a follow-up moves in the accuracy sample", async () => {
  const sampleOf = async (revision) =>
    (await revision.query("accuracy_sample")).rows.map(({ row, themeId }) => ({ row, themeId }));
  const sample = await sampleOf(corrected);
  const change = [{ id: sample[0].themeId, exclude: { rows: [sample[0].row] } }];
  expect(await sampleOf(await followUp(["edit_themes", { change }], ...REWRITE))).toEqual(sample);
});
