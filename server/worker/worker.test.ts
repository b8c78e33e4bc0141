import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startScriptedModel } from "../models/testing/scripted-model";
import { diagnoseWork } from "../operations/doctor/work";
import { inPackage } from "../package-root";
import { MAX_CRASHES } from "../runtime/limits";
import { StoreError } from "../runtime/ports";
import { DEAD_AFTER_MS, HEARTBEAT_MS } from "../store/roster";
import { serverPool } from "../store/server-pool";
import { hasPostgres } from "../store/testing/postgres";
import { openCluster, soon } from "./testing/cluster";

async function inTurn(times, make) {
  const made = [];
  while (made.length < times) made.push(await make());
  return made;
}

describe.skipIf(!hasPostgres)("sharing the work", () => {
  it("starts another project's run past a backlog, which keeps its order", async () => {
    const { worker, start, atGate, open, calls, statusOf } = await openCluster({
      RUNLENS_WORKER_PLACES: "16",
    });
    const backlog = await inTurn(20, () => start("heavy"));
    await worker.serveQueue();
    await soon(() => atGate().length).toBeGreaterThanOrEqual(8);
    const light = await start("light");
    await soon(atGate).toContain(light);
    expect(calls.toSorted()).toEqual([...backlog.slice(0, calls.length - 1), light]);
    expect(calls.length).toBeLessThan(16);
    open();
    await soon(() => statusOf(backlog.at(-1))).toBe("succeeded");
  });

  it("keeps all workers together within a provider's limit, and leaves the runs past it in the queue", async () => {
    const answers = [];
    const held = () => new Promise((answer) => answers.push(answer));
    const model = await startScriptedModel(Array(50).fill(held));
    onTestFinished(model.stop);
    const cluster = await openCluster({ ...model.env, RUNLENS_MODEL_MAX_CONCURRENT: "4" });
    const other = await cluster.add();
    await soon(() => cluster.worker.workersAlive).toBe(2);
    await Promise.all([cluster, other].map(({ worker }) => worker.serveQueue()));
    const backlog = await inTurn(30, () => cluster.start("heavy", { goal: "Heavy" }));
    await soon(() => answers.length).toBe(4);

    const light = await cluster.start("light", { goal: "Light" });
    await soon(() => cluster.statusOf(light)).toBe("running");
    expect(await cluster.store.prisma.runEvent.count({ where: { type: "model.started" } })).toBe(4);
    expect(await cluster.statusOf(backlog.at(-1))).toBe("queued");
    while (!JSON.stringify(model.requests).includes("Light")) {
      for (const answer of answers.splice(0)) answer({ status: 401 });
      await soon(() => answers.length).toBe(4);
    }
    expect(model.requests.length).toBeLessThanOrEqual(12);
  });

  it("leaves a run to the workers that have its model, and fails it only once none has", async () => {
    const model = await startScriptedModel([{ status: 401 }]);
    onTestFinished(model.stop);
    const { add, worker, start, store, statusOf } = await openCluster(model.env);
    const bare = await add({ RUNLENS_MODEL: "" });
    const codeOf = async (id) => (await store.prisma.run.findUnique({ where: { id } })).errorCode;
    const putBack = async () =>
      (await store.db.query("SELECT FROM runlens_queue.jobs WHERE flags::text LIKE '%needs:%'")).rowCount;
    await bare.worker.serveQueue();
    const id = await start("heavy", { goal: "Write" });
    await soon(putBack).toBe(1);
    expect(await statusOf(id)).toBe("queued");
    expect(await diagnoseWork(store.db)).toContainEqual(
      expect.objectContaining({
        level: "warning",
        found: expect.stringContaining("lacks the provider default at 127.0.0.1"),
      }),
    );
    await worker.serveQueue();
    await soon(() => codeOf(id)).toBe("model_auth");

    await worker.stop();
    const later = await start("heavy", { goal: "Write" });
    await soon(() => codeOf(later)).toBe("model_not_configured");
  });

  it("refuses a run when its project's queue is full, but not one that it has already accepted", async () => {
    const { start, store } = await openCluster({ RUNLENS_MAX_QUEUED_RUNS: "2" });
    const [first] = [await start("heavy", {}, "key"), await start("heavy")];
    await expect(start("heavy")).rejects.toMatchObject({ code: "queue_full", status: 429 });
    expect(await start("heavy", {}, "key")).toBe(first);
    await start("light");
    expect(await store.prisma.run.count()).toBe(3);
  });

  it("shows a reply as it arrives at another process", async () => {
    const events = [{ choices: [{ index: 0, delta: { content: "So far\0" } }] }];
    const model = await startScriptedModel([{ events, ending: "hang" }]);
    onTestFinished(model.stop);
    const { add, start, workbench, actorOf } = await openCluster(model.env);
    await (await add()).worker.serveQueue();
    const id = await start("heavy", { goal: "Write" });
    await soon(() => workbench.inspection.liveReply(actorOf("heavy"), id, 3)).toEqual({
      text: "So far\uFFFD",
      characters: 7,
    });
  });
});

describe.skipIf(!hasPostgres)("owning a run", () => {
  it("takes nothing from a worker whose main thread is busy", async () => {
    const { worker, add, start, atGate, open, lifeOf, store } = await openCluster();
    await worker.serveQueue();
    const id = await start();
    await soon(atGate).toEqual([id]);
    await (await add()).worker.serveQueue();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DEAD_AFTER_MS + 2 * HEARTBEAT_MS);
    const { rows } = await store.db.query(
      `SELECT FROM runlens."Worker" WHERE "heartbeatAt" > now() - interval '${DEAD_AFTER_MS} ms'`,
    );
    expect(rows).toHaveLength(2);
    open();
    await soon(() => lifeOf(id)).toBe("created claimed succeeded");
  });

  it("takes over from a worker that froze while it held the run's lock", async () => {
    const { worker, start, abandon, open, lifeOf, url } = await openCluster();
    const id = await start();
    const die = await abandon(id, "frozen");
    const pool = serverPool({ url, workerId: "frozen" }, { connections: 1, silenceMs: 0, settings: {} });
    const frozen = await pool.connect();
    await frozen.query('BEGIN; UPDATE runlens."Run" SET "lastSeq" = 99');
    open();
    await Promise.all([worker.serveQueue(), die()]);
    await soon(() => lifeOf(id)).toBe("created claimed claimed succeeded");
    await expect(frozen.query("COMMIT")).rejects.toThrow();
    frozen.release(true);
  });

  it("lets a worker that was taken for dead write nothing, though nobody has claimed its run yet", async () => {
    const { start, store } = await openCluster();
    const id = await start();
    const { seq, at } = await store.journal.claim(id);
    await store.prisma.worker.deleteMany();
    const next = { seq: seq + 1, at, type: "model.started", data: { turn: 1 } };
    expect(await store.journal.appendAsOwner(id, [next])).toBe(false);
  });

  it("does not act on a commit whose answer it hears only after the run was taken over", async () => {
    const { worker, start, store, calls, lifeOf, abandon } = await openCluster();
    const append = store.journal.appendAsOwner.bind(store.journal);
    vi.spyOn(store.journal, "owned").mockImplementation(async () => new Set([id]));
    vi.spyOn(store.journal, "appendAsOwner").mockImplementationOnce(async (...batch) => {
      const isAppended = await append(...batch);
      await abandon(id, "other");
      await new Promise((thawed) => setTimeout(thawed, DEAD_AFTER_MS / 2 + 100));
      return isAppended;
    });
    const id = await start();
    await worker.serveQueue();
    await soon(() => lifeOf(id)).toBe("created claimed claimed");
    await soon(() => worker.runsHeld).toBe(0);
    expect(calls).toEqual([]);
  });

  it("repeats nothing when its connections are cut, or the answer to a commit is lost", async () => {
    const { worker, start, store, open, atGate, calls, lifeOf } = await openCluster();
    const append = store.journal.appendAsOwner.bind(store.journal);
    vi.spyOn(store.journal, "appendAsOwner")
      .mockRejectedValueOnce(new StoreError())
      .mockImplementationOnce((...batch) => append(...batch).then(() => Promise.reject(new StoreError())));
    await worker.serveQueue();
    const before = await start();
    await soon(atGate).toEqual([before]);
    const cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()";
    await store.db.query(`${cut} AND pid <> pg_backend_pid()`);
    open();
    const after = await vi.waitFor(() => start("heavy", {}, "key"), 30_000);
    for (const id of [before, after]) await soon(() => lifeOf(id)).toBe("created claimed succeeded");
    expect(calls).toEqual([before, after]);
  });

  it("tries the runs that workers keep dying on one at a time, until each gets something done", async () => {
    const { worker, start, abandon, atGate, open, statusOf, store } = await openCluster();
    const suspects = await inTurn(3, start);
    for (const id of suspects)
      for (let crash = 1; crash < MAX_CRASHES; crash += 1) await abandon(id, `${id} ${crash}`);
    await store.prisma.worker.deleteMany({ where: { id: { not: store.db.workerId } } });
    await worker.serveQueue();
    const fresh = await start();
    await soon(() => worker.runsHeld).toBe(4);
    for (const _ of suspects) {
      await soon(() => atGate().length).toBe(2);
      const [alone] = atGate().filter((id) => id !== fresh);
      open(alone);
      await soon(() => statusOf(alone)).toBe("succeeded");
    }
    expect(atGate()).toEqual([fresh]);
  });

  it("goes on with a run whose job it cannot read, and with one that names it but is not in its hands", async () => {
    const { worker, start, store, open, statusOf } = await openCluster();
    const [old, stray] = [await start(), await start()];
    await store.db.query("SELECT runlens_queue.add_job('advance', '{}', job_key => $1)", [old]);
    await store.db.query("SELECT runlens_queue.remove_job($1)", [stray]);
    await store.journal.claim(stray);
    open();
    await worker.serveQueue();
    for (const id of [old, stray]) await soon(() => statusOf(id)).toBe("succeeded");
  });

  it("ends a process whose main thread hangs", async () => {
    const { url } = await openCluster();
    const workerData = JSON.stringify({ url, member: { id: "hung" }, hungAfterBeats: 2 });
    const thread = `new worker_threads.Worker(${JSON.stringify(inPackage("dist", "heartbeat.js"))}, { workerData: ${workerData}, execArgv: [] })`;
    const hung = promisify(execFile)(process.execPath, [
      "-e",
      `${thread}; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000); process.exit()`,
    ]);
    await expect(hung).rejects.toMatchObject({ signal: "SIGKILL", stderr: expect.stringContaining("hangs") });
  });

  it("hands its runs over when it stops", async () => {
    const { add, close, worker, start, atGate, open, lifeOf } = await openCluster();
    const leaving = await add();
    await leaving.worker.serveQueue();
    const ids = await inTurn(20, start);
    await soon(() => atGate().length).toBe(20);
    await worker.serveQueue();
    await close(leaving);
    open();
    for (const id of ids) await soon(() => lifeOf(id)).toBe("created claimed released claimed succeeded");
  });
});
