import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { configOf } from "../../config/testing/config-of";
import { log } from "../../log";
import { BACKENDS } from "../../store/testing/backends";
import { openListWorkbench } from "../testing/list-workbench";
import { applyRetention } from "./retention";

const ruleOf = (also?: string) =>
  configOf({}, { RUNLENS_RETENTION_DAYS: "30", RUNLENS_RETENTION_ALSO: also }).retention;

it("is off unless days are given, and refuses what it cannot read", () => {
  expect(configOf({}).retention).toBeUndefined();
  expect(() => configOf({}, { RUNLENS_RETENTION_DAYS: "0" })).toThrow("RUNLENS_RETENTION_DAYS");
  expect(() => ruleOf("all")).toThrow("RUNLENS_RETENTION_ALSO");
});

// Only on a server do two deletions truly overlap.
describe("retention", () => {
  let backend;
  let bench;
  const runs: Record<string, string> = {};
  beforeAll(async () => {
    backend = await BACKENDS.findLast(({ available }) => available).create();
    bench = await openListWorkbench(backend.env);
  });
  afterAll(() => bench.close().then(backend.drop));

  async function left() {
    const ids = (await bench.store.prisma.run.findMany()).map(({ id }) => id);
    return Object.keys(runs).filter((name) => ids.includes(runs[name]));
  }
  const applyTwiceAtOnce = (rule) =>
    Promise.all(
      [bench, bench.connect()].map(({ deletions }) =>
        applyRetention({ store: bench.store, deletions }, rule),
      ),
    );

  it("deletes what is old and done with, once, and the rest only when asked", async () => {
    const { prisma, db } = bench.store;
    const [ana, ben] = await bench.team();
    const draft = async (name: string, decision?: string) => {
      runs[name] = await bench.draft(ana);
      if (decision) await bench.decide(ben, runs[name], decision, { comment: "Why." });
    };
    const change = (name: string, data) => prisma.run.update({ where: { id: runs[name] }, data });
    const upload = async (text: string) =>
      (await bench.files.upload(ana, { name: text, body: [Buffer.from(text)] })).id;
    for (const name of ["rejected", "discussed", "asked about", "noted", "proposing", "forked"])
      await draft(name, "reject");
    for (const name of ["failed", "waiting", "pending", "question"]) await draft(name);
    await draft("returned", "request_changes");
    await draft("approved", "approve");
    await draft("changed", "request_changes");
    await draft("follow-up", "reject");
    await change("follow-up", { followsId: runs.changed });
    await change("failed", { status: "failed" });
    await change("waiting", { status: "waiting_input" });
    await change("approved", { forkOfId: runs.forked });
    await change("question", { role: "question", parentId: runs["asked about"] });
    const note = { projectId: ana.projectId, text: "A fact." };
    await prisma.note.create({ data: { ...note, runId: runs.noted, acceptedAt: new Date() } });
    await prisma.note.create({ data: { ...note, runId: runs.proposing } });
    await upload("old and unused");
    await db.pool.query(`
      UPDATE runlens."Run" SET "createdAt" = now() - interval '31 days', "statusAt" = now() - interval '31 days';
      UPDATE runlens."Review" SET "createdAt" = now() - interval '31 days';
      UPDATE runlens."File" SET "createdAt" = now() - interval '31 days'`);
    await change("question", { statusAt: new Date(Date.now() - 29 * 24 * 60 * 60_000) });
    await bench.comments.add(ana, runs.discussed, { subject: "a", text: "Still true?", revision: 1 });
    await draft("young", "reject");
    await upload("young and unused");
    const carried = await bench.projectFiles.of(ana, "list");
    const all = Object.keys(runs);

    const info = vi.spyOn(log, "info");
    onTestFinished(() => info.mockRestore());
    await applyTwiceAtOnce(ruleOf());
    expect(info.mock.calls.reduce((sum, [{ uploads = 0 }]) => sum + uploads, 0)).toBe(5);
    expect(await left()).toEqual(
      all.filter((name) => !["rejected", "failed", "changed", "follow-up"].includes(name)),
    );
    expect(await bench.projectFiles.of(ana, "list")).toEqual(carried);
    expect(await prisma.file.findMany({ where: { runs: { none: {} } } })).toMatchObject([
      { name: "young and unused" },
    ]);
    expect(await prisma.runEvent.count({ where: { runId: runs.rejected } })).toBe(0);
    const { entries } = await bench.auditTrail.list(ana, { of: "project", user: "retention", limit: 50 });
    expect(entries.map(({ user, did }) => `${user.name} ${did}`).sort()).toEqual([
      ...Array(5).fill("retention deleted a file"),
      ...Array(4).fill("retention deleted a run"),
    ]);

    await applyTwiceAtOnce(ruleOf("unreviewed"));
    expect(await left()).toEqual([
      "discussed",
      "asked about",
      "noted",
      "forked",
      "waiting",
      "question",
      "approved",
      "young",
    ]);
    await applyTwiceAtOnce(ruleOf("approved, unreviewed"));
    expect(await left()).toEqual(["discussed", "asked about", "waiting", "question", "young"]);
  });
});
