import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { BACKENDS } from "../../store/testing/backends";
import { MOST_REVISIONS } from "../shapes/revisions";
import { openListWorkbench, rename, whileApplying } from "../testing/list-workbench";

// On a Postgres server where there is one, since only there do transactions overlap.
describe.for(BACKENDS.filter(({ available }) => available).slice(-1))("on $name", (backend) => {
  let bench, ana, ben, database;
  beforeAll(async () => {
    database = await backend.create();
    bench = await openListWorkbench(database.env);
    [ana, ben] = await bench.team();
  });
  afterAll(async () => {
    await bench.close();
    await database.drop();
  });
  const listOf = async (id, query = {}) => JSON.parse(await bench.text(ana, id, "list.json", query));

  it("keeps an edit that needs a reviewer from a member, with its undo and redo", async () => {
    const [id, member] = [await bench.draft(ana), { ...ana, role: "member" }];
    const refused = (work) => expect(work).rejects.toMatchObject({ status: 403 });
    await refused(bench.revisions.save(member, id, rename(1, "a", "Checked")));
    await bench.revisions.save(member, id, rename(1, "b", "Pear"));
    await bench.revisions.save(ben, id, rename(2, "a", "Checked"));
    await refused(bench.revisions.undo(member, id, 3));
    await bench.revisions.undo(member, id, 2);
    expect(await listOf(id)).toEqual({ a: "Checked", b: "B" });
    await bench.revisions.undo(ben, id, 3);
    await refused(bench.revisions.undo(member, id, 5));
  });

  it("tells a plugin of earlier edits, undone ones too", async () => {
    const [id, undone] = [await bench.draft(ana), rename(1, "a", "Apple")];
    await bench.revisions.save(ben, id, undone);
    await bench.revisions.undo(ben, id, 2);
    await bench.revisions.save(ben, id, rename(3, "b", "Pear"));
    const [earlierEdits] = whileApplying.mock.lastCall;
    expect(await earlierEdits()).toEqual([undone.edit]);
  });

  it("saves an edit that passes the checks, keeps earlier revisions, and compares any two", async () => {
    const id = await bench.draft(ana);
    const save = (request) => bench.revisions.save(ben, id, request);
    await expect(save(rename(1, "a", ""))).rejects.toThrow(/fail their checks\.\n- list\.json/);
    await expect(save(rename(1, "z", "Z"))).rejects.toMatchObject({
      status: 422,
      message: "There is no entry z.",
    });
    await expect(save({ base: 1, edit: { do: "sing" } })).rejects.toMatchObject({ status: 400 });
    await expect(save(rename(2, "a", "Early"))).rejects.toMatchObject({ status: 400 });
    expect(await save(rename(1, "a", "A"))).toMatchObject({ revision: null, manifest: { revision: 1 } });

    expect(await save(rename(1, "a", "Apple"))).toMatchObject({ revision: 2, manifest: { revision: 2 } });
    await save(rename(2, "b", "Pear"));
    expect(await listOf(id)).toEqual({ a: "Apple", b: "Pear" });
    expect(await listOf(id, { revision: 2 })).toEqual({ a: "Apple", b: "B" });
    await expect(listOf(id, { revision: 4 })).rejects.toMatchObject({ status: 404 });
    expect(await bench.revisions.list(ana, id)).toMatchObject([
      { number: 1, author: { name: "Ana" } },
      { number: 2, author: { name: "Ben" }, summary: "rename a" },
      { number: 3, summary: "rename b" },
    ]);
    expect(
      await bench.comparisons.between(ana, id, { since: 2, until: 3 }, AbortSignal.any([])),
    ).toMatchObject({
      changes: [{ subject: "b", before: "B", after: "Pear" }],
      documents: [{ path: "list.md", hunks: [{ lines: [" ", " - a: Apple", "-- b: B", "+- b: Pear"] }] }],
    });

    await bench.store.prisma.run.update({ where: { id }, data: { revision: MOST_REVISIONS } });
    await expect(save(rename(3, "a", "More"))).rejects.toMatchObject({ code: "too_many" });
  });

  it("loses no edit when two processes save at once, and refuses only those that clash", async () => {
    const id = await bench.draft(ana);
    const servers = [bench, bench.connect()];
    const adding = [..."cdefgh"].map((key, index) =>
      servers[index % 2].revisions.save(ana, id, { base: 1, edit: { do: "add", id: key, name: key } }),
    );
    const [first, second] = await Promise.allSettled(
      [ana, ben].map((actor, index) => servers[index].revisions.save(actor, id, rename(1, "a", actor.name))),
    );
    await Promise.all(adding);
    const [winner, refused]: any = first.status === "fulfilled" ? ["Ana", second] : ["Ben", first];
    expect(refused.reason).toMatchObject({
      status: 409,
      message: expect.stringContaining(`by ${winner} (rename a)`),
    });
    expect(await listOf(id)).toEqual({ a: winner, b: "B", c: "c", d: "d", e: "e", f: "f", g: "g", h: "h" });

    await bench.revisions.save(ben, id, { base: 8, edit: { do: "drop", id: "b" } });
    await expect(bench.revisions.save(ana, id, rename(8, "b", "Gone"))).rejects.toMatchObject({
      code: "edit_conflict",
      message: expect.stringMatching(/by Ben \(drop b\).*no entry b/),
    });
  });

  it("undoes any edit but one that a later edit rests on, and redoes it", async () => {
    const id = await bench.draft(ana);
    await bench.revisions.save(ana, id, rename(1, "a", "Apple"));
    await bench.revisions.save(ana, id, { base: 2, edit: { do: "add", id: "c", name: "C" } });
    await bench.revisions.save(ben, id, rename(3, "c", "Cherry"));
    const undo = (number) => bench.revisions.undo(ana, id, number);

    await expect(undo(3)).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(/^Revision 4 by Ben/),
    });
    await expect(undo(1)).rejects.toMatchObject({ status: 404 });
    expect(await undo(2)).toMatchObject({ revision: 5 });
    expect(await listOf(id)).toEqual({ a: "A", b: "B", c: "Cherry" });
    await expect(undo(2)).rejects.toThrow("already undone");
    await expect(bench.revisions.save(ben, id, rename(4, "a", "Unaware"))).rejects.toThrow("Undid: rename a");
    await undo(4);
    await undo(5);
    expect(await listOf(id)).toEqual({ a: "Apple", b: "B", c: "C" });
    expect(
      (await bench.revisions.list(ana, id)).map(({ summary, isUndone }) => [summary, isUndone]).slice(1),
    ).toEqual([
      ["rename a", false],
      ["add c", false],
      ["rename c", true],
      ["Undid: rename a", true],
      ["Undid: rename c", false],
      ["Redid: rename a", false],
    ]);
  });

  it("never lets an approval cover an edit that raced it", async () => {
    const id = await bench.draft(ana);
    whileApplying.mockImplementationOnce(() => bench.decide(ben, id, "approve"));
    const { manifest } = await bench.revisions.save(ana, id, rename(1, "a", "Apple"));
    expect(manifest.review).toEqual({ state: "pending", by: null, at: null });
    expect((await bench.documents.manifest(ana, id, 1)).review).toMatchObject({
      state: "approved",
      by: "Ben",
    });

    // The edit lands after the decision has checked its digest.
    const other = bench.connect();
    const { revision } = other.runs;
    other.runs.revision = async (...args) => {
      const state = await revision.apply(other.runs, args);
      await bench.revisions.save(ana, id, rename(2, "a", "Unseen"));
      return state;
    };
    const late = other.reviews.decide(ben, id, { decision: "approve", digest: manifest.digest });
    await expect(late).rejects.toMatchObject({ code: "stale_digest" });
    expect(await bench.runs.summary(ana, id)).toMatchObject({ revision: 3, review: { state: "pending" } });
  });
});
