import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { quickDatabase } from "@/e2e/testing/quick-database";
import { startScriptedModel } from "../../models/testing/scripted-model";
import { readPrefix } from "../../runtime/forks";
import { openListWorkbench, rename } from "../testing/list-workbench";
import { bisect, Lineages } from "./lineages";

let bench, model, ana, ben;
const stepsBehind = async (id, subject) =>
  (await bench.provenance.origin(ana, id, subject)).steps.map(({ by, did }) => `${by}: ${did}`);

beforeAll(async () => {
  model = await startScriptedModel();
  bench = await openListWorkbench({ ...model.env, ...(await quickDatabase()) });
  [ana, ben] = await bench.team();
});
afterAll(() => Promise.all([bench.close(), model.stop()]));

/** Its first list fails the checks, and one of its calls changes nothing. */
function repairedRun() {
  model.script.push(
    { calls: [["set", { a: "Apple", b: "" }]] },
    { text: "Done." },
    { calls: [["set", { a: "Apple" }]] },
    { calls: [["set", { b: "Pear" }]] },
    { text: "Done." },
  );
  return bench.draft(ana, {}, { goal: "List fruit" });
}

it("gives a document of any plugin its turns, calls, checks and edits, and a passage those that wrote it", async () => {
  const id = await repairedRun();
  expect(await stepsBehind(id, "list.json")).toEqual([
    expect.stringMatching(/Called for set, in turn 1$/),
    "set: Wrote it",
    expect.stringMatching(/^The checks: Refused it: /),
    expect.stringMatching(/Called for set, in turn 4$/),
    "set: Wrote it again",
    "The checks: Passed it",
  ]);
  expect((await stepsBehind(id, "list.md:3"))[0]).toMatch(/turn 1$/);
  expect((await stepsBehind(id, "list.md:4"))[0]).toMatch(/turn 4$/);

  await bench.revisions.save(ben, id, rename(1, "b", "Plum"));
  expect((await stepsBehind(id, "list.json")).at(-1)).toBe("Ben: rename b");
  expect(await stepsBehind(id, "list.md:4")).toEqual(["Ben: rename b"]);
});

it("credits a fork's copied turns to the model that took them", async () => {
  const id = await repairedRun();
  const { brief, seq: atSeq } = await bench.runs.state(ana, id);
  const { blobs } = await readPrefix(bench.store.journal, id, atSeq);
  const row = { projectId: ana.projectId, authorId: "Ana", requestHash: "" };
  const other = { ...brief, model: { ...brief.model, name: "other" } };
  const fork = await bench.store.prisma.$transaction((tx) =>
    bench.store.newRuns.fork(tx, row, { runId: id, atSeq, blobs }, other),
  );
  await bench.finish(ana, fork.id);
  expect((await stepsBehind(fork.id, "list.json"))[0]).toBe(`${brief.model.name}: Called for set, in turn 1`);
});

it("reads the same relation from the events, without reading the journal again", async () => {
  const id = await repairedRun();
  const { steps } = await bench.provenance.origin(ana, id, "list.json");
  const linked = steps.flatMap(({ seqs }) => seqs);
  const events = await bench.store.journal.read(id, 0);
  const read = vi.spyOn(bench.store.journal, "read");
  const ends = events.filter(({ type }) => type.endsWith(".finished"));
  for (const { seq } of ends) {
    const { dependents } = await bench.provenance.restsOn(ana, id, [seq]);
    expect(dependents.some(({ subject }) => subject.id === "list.json")).toBe(linked.includes(seq));
  }
  expect(ends.length).toBeGreaterThan(linked.length);
  expect(read).not.toHaveBeenCalled();
});

it("finds no part that is not there, and no run of another project", async () => {
  const id = await bench.draft(ana);
  for (const subject of ["nothing", "list.md:2", "list.md:99", "other.md:1"])
    await expect(bench.provenance.origin(ana, id, subject)).rejects.toMatchObject({ status: 404 });
  const [stranger] = await bench.team();
  await expect(bench.provenance.origin(stranger, id, "list.md")).rejects.toMatchObject({ status: 404 });
  await expect(bench.provenance.restsOn(stranger, id, [1])).rejects.toMatchObject({ status: 404 });
});

const versionsOf = (count: number): any[] => Array.from({ length: count }, (_, at) => ({ at }));
const part = (id: string, name: string, identities?) => ({
  id,
  noun: "Item",
  label: name,
  facts: { name },
  identities,
});

it("follows a part whose id passes to another, and one that an undo brings back", () => {
  const [lineages, versions] = [new Lineages(), versionsOf(4)];
  const [sync, map] = [part("B2", "Sync", ["sync"]), part("B1", "Map", ["map"])];
  [[{ ...sync, id: "B1" }], [map, sync], [map], [map, sync]].forEach((parts, at) => {
    lineages.add(versions[at], parts);
  });
  expect(lineages.of(sync).map(({ version }) => version)).toEqual([versions[0], versions[3]]);
  expect(lineages.of(map).map(({ version }) => version)).toEqual([versions[1]]);
});

it("finds the changes to an unlisted part in few of a thousand versions", async () => {
  const partIn = vi.fn(async ({ at }: any) => (at < 3 ? undefined : part("row", at < 700 ? "Sync" : "Map")));
  const lineages = await bisect(versionsOf(1000), partIn);
  expect(lineages.of(lineages.parts[0]).map(({ version }) => version)).toEqual([{ at: 3 }, { at: 700 }]);
  expect(partIn.mock.calls.length).toBeLessThan(25);
});
