import fs from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { readRunners } from "../runner/config";
import { PROTOCOL } from "../runner/protocol";
import { noSandbox, testCheckouts } from "../testing/repository";
import { startRunnerServer } from "../testing/runners";
import { remoteRuntime } from "./remote";

const MODEL = { provider: "codex", name: "small", hostname: "models.test", prices: { input: 1, output: 2 } };
const STATUS = {
  title: "Codex",
  available: true,
  reason: "It is installed.",
  capabilities: ["read_code", "write_code", "run_commands"],
  insistsOn: [],
  canRunReadOnly: true,
  canCancel: true,
  model: MODEL,
};
const TOKENS = { inputTokens: 5, cachedTokens: 0, outputTokens: 1, reasoningTokens: 0, estimated: false };
const FINISHED = { type: "end", ending: { kind: "finished", message: "Done." } };
const never = new AbortController().signal;
const soon = (condition) => vi.waitUntil(condition, { timeout: 30_000 });
const step = (title) => ({ kind: "command", title, detail: "", failed: false });
const whole = (patch) => ({ type: "patch", piece: Buffer.from(patch).toString("base64"), isLast: true });
const adding = (name) =>
  `diff --git a/${name} b/${name}\nnew file mode 100644\n--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+x\n`;

it("refuses a runner's token that is short, or is another's", () => {
  const section = { one: { tokenEnv: "A" }, two: { tokenEnv: "B" } };
  const long = "x".repeat(32);
  expect(() => readRunners(section, { A: "short" })).toThrow("A: must be at least 32 characters long");
  expect(() => readRunners(section, { A: long, B: long })).toThrow('not that of "one"');
  expect(() => readRunners(section, { B: long, RUNLENS_TOKEN: long })).toThrow("not that of the owner");
  expect(readRunners(section, {}).map(({ token }) => token)).toEqual([undefined, undefined]);
});

it("needs no database to say that no runner is configured", async () => {
  expect(await remoteRuntime(undefined, []).status()).toMatchObject({
    available: false,
    reason: expect.stringContaining("No runner is configured"),
  });
});

describe.skipIf(noSandbox)("a turn on a runner", () => {
  let server;
  let shop;
  beforeAll(async () => {
    server = await startRunnerServer();
    shop = testCheckouts({ "a.txt": "one\n" });
  });
  afterAll(() => server.stop());
  afterEach(async () => {
    server.losesAnswerTo = () => false;
    const { runner, runnerTurn, runnerChunk } = server.store.prisma;
    await runner.deleteMany();
    expect([await runnerTurn.count(), await runnerChunk.count()]).toEqual([0, 0]);
  });

  /** `ended` holds the outcome or the error, and the files that the worker's clone is left with. */
  async function begin({ waits = {}, turn = {}, ...request }: any = {}) {
    const runId = await server.newRun();
    const heard = [];
    const hear = (what) => void heard.push(what);
    const given = { runId, model: MODEL, message: "Do it.", session: null, signal: never };
    const ears = { report: ({ title }) => hear(title), spend: hear, decide: ({ action }) => action };
    const ended = shop.checkouts.withClone(shop.request({ runId, ...request }), async (clone) => ({
      outcome: await server
        .remote(waits)
        .takeTurn({ ...given, ...ears, ...turn }, clone)
        .catch((error) => error),
      files: fs.readdirSync(clone.folder).filter((name) => name !== ".git"),
      sizeOf: (name) => fs.statSync(`${clone.folder}/${name}`).size,
    }));
    return { runId, heard, ended };
  }

  const ask = (name, status = {}) =>
    server.client(name).ask({ protocol: PROTOCOL, status: { ...STATUS, ...status }, hasRoom: true }, never);

  /** The test plays the runner `one`. */
  async function take() {
    const { id } = await soon(() => ask("one"));
    const post = (number, entries, as = "one") => server.client(as).post(id, { number, entries }, never);
    return { id, post };
  }

  const agent = (takeTurn) => ({ id: "codex", title: "Codex", status: async () => STATUS, takeTurn });

  it("relays steps, spending, requests and a large change once and in order, though answers are lost", async () => {
    const lines = Array.from({ length: 250 }, (_, index) => `step ${index}`);
    const runner = await server.connect(
      agent(async (turn, clone) => {
        for (const line of lines) turn.report(step(line));
        await turn.spend(TOKENS);
        const verdicts = await Promise.all(
          ["deny", "allow"].map((action) => turn.decide({ action, detail: "", needs: null })),
        );
        const { output } = await clone.run(["sh", "-c", "ls; seq 70000 > big"]);
        return { kind: "finished", message: `${turn.message} ${verdicts} ${output}`, session: "kept" };
      }),
    );
    let posts = 0;
    server.losesAnswerTo = (path) => /turns\/[\w-]+$/.test(path) && ++posts % 2 === 1;
    const { heard, ended } = await begin({ patch: Buffer.from(adding("earlier")) });
    const { outcome, files, sizeOf } = await ended;
    await runner.stop();

    expect(outcome).toEqual({
      kind: "finished",
      message: "Do it. deny,allow a.txt\nearlier\n",
      session: null,
    });
    expect(heard.slice(-252)).toEqual(['The runner "one" took the turn', ...lines, TOKENS]);
    expect([files, sizeOf("big")]).toEqual([["a.txt", "big", "earlier"], 408_894]);
    expect(runner.lines.at(-1)).toContain("the turn is over (finished)");
    expect(fs.readdirSync(`${runner.home}/checkouts`)).toEqual([]);
  });

  it.for(["the run's limit", "the runner's stop"])(
    "ends the agent at %s, and keeps its work",
    async (cause) => {
      const limit = new AbortController();
      let stoppedAtOnce;
      const runner = await server.connect(
        agent(async (turn, clone) => {
          await clone.run(["touch", "work"]);
          await turn.spend(TOKENS);
          stoppedAtOnce = turn.signal.aborted;
          throw await soon(() => turn.signal.reason);
        }),
      );
      const spend = () =>
        void (cause === "the run's limit" ? limit.abort(new Error("Too many tokens.")) : runner.stop());
      const { outcome, files } = await (await begin({ turn: { signal: limit.signal, spend } })).ended;
      await runner.stop();

      expect(outcome).toMatchObject(
        limit.signal.aborted ? { message: "Too many tokens." } : { code: "runner_stopped", passing: true },
      );
      expect([stoppedAtOnce, files]).toEqual([true, ["a.txt", "work"]]);
    },
  );

  it("has a runner dial again by itself, and end its agent once the turn is no longer its own", async () => {
    server.losesAnswerTo = () => true;
    const runner = await server.connect(
      agent(async (turn) => {
        await server.store.prisma.runnerTurn.deleteMany();
        throw await soon(() => turn.signal.reason);
      }),
    );
    server.losesAnswerTo = () => false;
    expect((await (await begin()).ended).outcome).toMatchObject({ code: "runner_lost", passing: true });
    await soon(() => runner.lines.length === 4);
    await runner.stop();
    expect(runner.lines.join("\n")).toMatch(
      /^Cannot reach .*\nConnected .*\n.*took a turn.\n.*given up: This turn is over/,
    );
    expect(fs.readdirSync(`${runner.home}/checkouts`)).toEqual([]);
  });

  it("gives up on a silent runner, keeps what it had sent, and refuses it from then on", async () => {
    const { ended } = await begin({ waits: { silenceMs: 1500 } });
    const { post } = await take();
    await post(1, [whole(adding("sent")), { ...whole(adding("half")), isLast: false }]);

    expect(await ended).toMatchObject({
      outcome: { code: "runner_lost", passing: true },
      files: ["a.txt", "sent"],
    });
    await expect(post(2, [FINISHED])).rejects.toMatchObject({ status: 404 });
  });

  it("takes from a runner only its own turn's posts, in order and well formed, and no change to a read-only task", async () => {
    const { heard, ended } = await begin({ capabilities: ["read_code"] });
    const { id, post } = await take();
    expect(await ask("two")).toBeNull();
    await expect(post(1, [FINISHED], "two")).rejects.toMatchObject({ status: 404 });
    await expect(server.client("two").workspace(id, never)).rejects.toMatchObject({ status: 404 });
    await expect(post(1, [FINISHED], "three")).rejects.toMatchObject({ status: 401 });
    await expect(post(2, [FINISHED])).rejects.toMatchObject({ status: 409 });
    for (const entry of [
      { type: "spent", tokens: { ...TOKENS, inputTokens: -5 } },
      { type: "step", step: step("x".repeat(30_000)) },
    ])
      await expect(post(1, [entry])).rejects.toMatchObject({ status: 400 });
    await post(1, [whole(adding("unwanted")), FINISHED, { type: "step", step: step("late") }]).catch(
      () => {},
    );

    expect(await ended).toMatchObject({ outcome: { kind: "finished" }, files: ["a.txt"] });
    expect(heard.at(-1)).toBe('The runner "one" took the turn');
  });

  it("fails on a change that does not apply, and keeps the work that came before", async () => {
    const { ended } = await begin({ patch: Buffer.from(adding("earlier")) });
    await (await take()).post(1, [whole("nonsense"), FINISHED]).catch(() => {});
    expect(await ended).toMatchObject({
      outcome: { code: "runner_fault", passing: false },
      files: ["a.txt", "earlier"],
    });
  });

  it("is handed to no runner with another model or too few capabilities, and says so after a while", async () => {
    const { ended } = await begin({ waits: { connectMs: 1000 } });
    let result;
    ended.then((value) => (result = value));
    while (!result) {
      expect(await ask("one", { model: { ...MODEL, hostname: "elsewhere.test" } })).toBeNull();
      expect(await ask("two", { capabilities: ["read_code"] })).toBeNull();
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    expect(result.outcome).toMatchObject({
      code: "no_runner",
      message: expect.stringContaining("small at models.test was connected for 1 s"),
    });
    expect(await server.remote().status()).toMatchObject({
      available: true,
      risk: "high",
      canResume: false,
      model: { hostname: "elsewhere.test" },
    });
  });

  it("leaves no code behind in the database when its run is deleted", async () => {
    const { runId, ended } = await begin();
    await take();
    await server.store.prisma.run.delete({ where: { id: runId } });
    expect(await server.store.prisma.runnerChunk.count()).toBe(0);
    expect((await ended).outcome).toMatchObject({ code: "runner_lost" });
  });
});
