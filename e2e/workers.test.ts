import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { MAX_CRASHES } from "@/server/runtime/limits";
import { createPostgresDatabase, hasPostgres } from "@/server/store/testing/postgres";
import { apiOf, SUMMARISE } from "./testing/api";
import { runCommand, startCommand, startServer } from "./testing/server";

it("has no worker on the embedded database", async () => {
  expect(await runCommand(["worker"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("needs DATABASE_URL"),
  });
});

describe.skipIf(!hasPostgres)("on Postgres", () => {
  let database, model, env, api;
  beforeAll(async () => {
    [database, model] = [await createPostgresDatabase(), await startScriptedModel()];
    env = { ...model.env, DATABASE_URL: database.url };
    api = apiOf(
      await startServer({ env: { ...env, RUNLENS_WORKER_PLACES: "1", RUNLENS_MAX_QUEUED_RUNS: "2" } }),
    );
    return () => Promise.all([database.drop(), model.stop()]);
  });

  it("fails the run that keeps killing its worker, and not the one that goes down with it", async () => {
    const sql = new pg.Pool({ connectionString: database.url });
    onTestFinished(() => sql.end());
    let worker;
    let deaths = 0;
    const reply = async ({ messages }) => {
      const asked = JSON.stringify(messages);
      if (asked.includes("Deadly")) await sleep(300).then(() => worker.child.kill("SIGKILL"));
      // The bystander gets nothing done before its last try, and then only if it has its worker to itself.
      if (!asked.includes("Bystander") || deaths < MAX_CRASHES - 1) await new Promise(() => {});
      const turn = messages.filter(({ role }) => role === "tool").length;
      return sleep(turn === 0 ? 1000 : 0, SUMMARISE[turn]);
    };
    model.script.push(...Array(30).fill(reply));
    // This takes the server's one place, so it leaves the other runs to the workers.
    await api.start({ goal: "Occupy" });
    await vi.waitUntil(() => model.requests.length === 1, 30_000);
    const [deadly, bystander] = [await api.start({ goal: "Deadly" }), await api.start({ goal: "Bystander" })];

    const input = { file: (await api.upload()).body.id };
    const body = JSON.stringify({ plugin: "file_summary", input });
    const full = await api.raw("/api/runs", { method: "POST", body });
    expect([full.status, full.headers.get("retry-after")]).toEqual([429, "10"]);

    for (; deaths < MAX_CRASHES; deaths += 1) {
      worker = startCommand(["worker"], { env });
      await worker.exited;
      const owner = 'SELECT owner FROM runlens."Run" WHERE id = $1';
      await sql.query(`UPDATE runlens."Worker" SET "heartbeatAt" = 'epoch' WHERE id = (${owner})`, [deadly]);
    }
    worker = startCommand(["worker"], { env });
    expect((await api.ended(deadly)).error).toMatchObject({ code: "worker_crashed" });
    expect(await api.ended(bystander)).toMatchObject({ status: "succeeded" });
    const { events } = await api.get(`/api/runs/${bystander}/events`);
    expect(events.filter(({ type }) => type === "run.claimed").length).toBeGreaterThan(MAX_CRASHES - 2);
  });

  it("answers 503 while the database is away", async () => {
    await database.drop();
    expect(await api.send("/api/runs")).toMatchObject({
      status: 503,
      body: { error: { code: "unavailable", message: expect.stringContaining("not answering") } },
    });
  });
});
