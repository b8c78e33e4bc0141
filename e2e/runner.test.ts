import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { startCodingModel } from "@/server/agents/testing/coding-model";
import { nativeSections } from "@/server/agents/testing/programs";
import { noSandbox, testRepository } from "@/server/agents/testing/repository";
import { homeWith } from "@/server/config/testing/config-of";
import { cookieOf, fromPage } from "./testing/accounts";
import { apiOf } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { startCommand, startServer } from "./testing/server";

const RUNNER_TOKEN = "runner-token-0123456789-0123456789";
const DESIGN = "# Design\n\n## Approach\n\nSee `total.sh:1`.\n\n## Changes\n\nMultiply.\n\n## Risks\n\nNone.";
const SUMMARY = "Totals are multiplied.\n\n## Remaining risks\n\nNone.";

const soon = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 200 });

describe.skipIf(noSandbox)("runlens runner", () => {
  let server;
  let api;
  let model;
  let runnerHome;

  beforeAll(async () => {
    const { url } = testRepository({ "total.sh": "echo $(($1 + $2))\n" });
    const home = homeWith({
      repositories: { shop: { url, check: 'test "$(sh total.sh 3 4)" = 12' } },
      runners: { far: { tokenEnv: "FAR_TOKEN" } },
    });
    server = await startServer({
      env: { ...(await quickDatabase()), RUNLENS_HOME: home, FAR_TOKEN: RUNNER_TOKEN },
    });
    api = apiOf(server);
    model = await startCodingModel();
    runnerHome = homeWith(nativeSections(model));
  });
  afterAll(() => Promise.all([server.stop(), model.stop()]));

  const startRunner = ({ token = RUNNER_TOKEN, url = server.url } = {}) =>
    startCommand(["runner", url, "--runtime", "native"], {
      env: { ...model.env, RUNLENS_HOME: runnerHome, RUNLENS_RUNNER_TOKEN: token },
    });
  const remote = async () => (await api.get("/api/runtimes")).runtimes.find(({ id }) => id === "remote");
  const clones = () =>
    readdirSync(`${runnerHome}/runner/checkouts`).filter((name) => !name.endsWith(".lock"));

  it("keeps runners' tokens and people's apart, and sends none in the clear", async () => {
    expect((await apiOf({ url: server.url, token: RUNNER_TOKEN }).send("/api/runs")).status).toBe(401);
    const cookie = cookieOf(await fetch(server.signInLink, { redirect: "manual" }));
    expect((await fromPage(server, "/api/runner/turns", { cookie })).status).toBe(401);

    expect(await startRunner({ token: "w".repeat(32) }).exited).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("refuses this runner"),
    });
    // The same server, by a name that is not plainly this machine's.
    const url = server.url.replace("127.0.0.1", "[::ffff:127.0.0.1]");
    expect(await startRunner({ url }).exited).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("unencrypted"),
    });
    expect(await remote()).toMatchObject({
      available: false,
      reason: expect.stringContaining("No runner is connected"),
    });
  });

  it("finishes a change on a restarted runner, with the work of the one that was killed", {
    timeout: 240_000,
  }, async () => {
    const first = startRunner();
    await soon(async () => (await remote()).available);
    const employee = { name: "Fixer", duty: "Fix bugs.", projects: ["default"], repositories: ["shop"] };
    expect((await api.post("/api/employees", employee)).status).toBe(201);
    const requirement = (await api.post("/api/requirements", { title: "Totals are wrong" })).body;
    const startTask = async () => (await api.post(`/api/requirements/${requirement.id}/tasks`)).body.id;

    model.add({ steps: [{ say: DESIGN }] });
    const design = await startTask();
    expect(await api.ended(design)).toMatchObject({ status: "succeeded" });
    const { digest } = await api.get(`/api/runs/${design}/documents`);
    expect((await api.post(`/api/runs/${design}/reviews`, { decision: "approve", digest })).status).toBe(201);

    model.add({ steps: [{ write: "total.sh", content: "echo $(($1 * $2))\n" }, { hang: true }] });
    const change = await startTask();
    const onServer = `${server.home}/checkouts/${change}/files/total.sh`;
    await soon(() =>
      readFile(onServer, "utf8").then(
        (text) => text.includes("*"),
        () => false,
      ),
    );
    first.child.kill("SIGKILL");
    await first.exited;
    const left = clones();
    expect(left).toHaveLength(1);

    model.add({
      when: "already hold the work so far",
      steps: [{ run: "sh total.sh 3 4 > seen.txt" }, { say: SUMMARY }],
    });
    const second = startRunner();
    await soon(() => second.output.stdout.includes("Connected"));
    expect(clones()).not.toContain(left[0]);

    const events = await api.follow(change);
    expect(events.at(-1).type).toBe("run.succeeded");
    expect(events.filter(({ type }) => type === "agent.failed")).toMatchObject([
      { data: { error: { code: "runner_lost" } } },
    ]);
    const patch = await (await api.raw(`/api/runs/${change}/documents/change.patch`)).text();
    for (const line of ["+echo $(($1 * $2))\n", "+12\n"]) expect(patch).toContain(line);
    expect(await api.get(`/api/runs/${change}/documents/test_evidence.json`)).toMatchObject({
      check: { exitCode: 0 },
    });
    // All but the request that was never answered.
    expect(await api.get(`/api/runs/${change}/metrics`)).toMatchObject({ modelCalls: 3, inputTokens: 300 });
    expect(clones()).toEqual([]);

    second.child.kill("SIGTERM");
    expect(await second.exited).toMatchObject({ code: 0, stderr: "" });
    expect(server.output.stderr).toBe("");
  });
});
