import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { defineTool, ToolError, taskContextSchema } from "../contract";
import { memoryRun } from "../testing/memory-runtime";
import { AgentError } from "./ports";

const handIn = defineTool({
  name: "hand_in",
  description: "",
  arguments: z.object({ text: z.string() }),
  effect: "write",
  timeoutMs: 1000,
  async run({ text }, { workspace }) {
    if (text === "nothing") throw new ToolError("Nothing was done.");
    workspace.write("answer.txt", text);
  },
});
const plugin = {
  ...{ name: "errand", version: "1.0.0", input: taskContextSchema, prompts: [], tools: [handIn], plan: [] },
  documents: [{ path: "answer.txt", title: "Answer", mediaType: "text/plain" }],
  check: async ({ document }) =>
    document("answer.txt") === "right" ? [] : [{ document: "answer.txt", message: "Wrong." }],
  coding: {
    task: ({ title }) => `Do: ${title}`,
    lastMessage: "Answer last.",
    handIn: (text) => [{ tool: "hand_in", arguments: { text } }],
  },
};
const TOKENS = { inputTokens: 90, cachedTokens: 0, outputTokens: 10, reasoningTokens: 0, estimated: false };
const says = (message) => ({ kind: "finished", message, session: "s1" });
const untilStopped = ({ signal }) =>
  new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });

/** `agent` plays a turn. It is given the files, whose `patch` it may change, and the number of the turn. */
function taskFor(agent, { resumable = true, capabilities = ["read_code", "write_code"], limits = {} } = {}) {
  const told = [];
  const run = memoryRun({
    plugin,
    limits,
    planner: "agent",
    source: { name: "shop.json", bytes: Buffer.from("{}") },
    input: { kind: "bug", title: "the errand", description: "", quotes: [], design: null, requests: [] },
    model: { provider: "codex", name: "m", hostname: "test", prices: { input: 1e4, output: 1e4 } },
    assignment: {
      ...{ target: { kind: "requirement", id: "r" }, employee: { id: "e", name: "Fixer", duty: "Fix." } },
      ...{ taskType: "errand", repository: "shop", commit: "0".repeat(40), required: [], capabilities },
      ...{ runtime: "codex", routing: [] },
    },
    withWorkplace({ patch }, work) {
      const files = { patch: Buffer.from(patch).toString() };
      const takeTurn = async (turn) => agent(turn, files, told.push(turn));
      return work({
        keptSession: resumable ? "s1" : "s0",
        takeTurn,
        diff: async () => Buffer.from(files.patch),
      });
    },
  });
  return { ...run, told };
}

describe("an outside agent", () => {
  it.each([true, false])(
    "is sent the checks' findings, and goes on from its work (resumable: %s)",
    async (resumable) => {
      const run = taskFor(
        (turn, files, number) => {
          files.patch += number;
          turn.spend(TOKENS);
          turn.report({ kind: "command", title: "ls", detail: "x".repeat(1e6), failed: number === 1 });
          return says(number === 1 ? "wrong" : "right");
        },
        { resumable },
      );
      await run.advance();
      expect(run.state()).toMatchObject({
        status: "succeeded",
        metrics: { modelCalls: 2, inputTokens: 180, cost: 2, toolCalls: 4, toolFailures: 1, failedChecks: 1 },
      });
      expect(run.files()["checkout.patch"]).toBe("12");
      const [first, second] = run.told;
      expect(first.message).toMatch(/You are Fixer.*Do: the errand.*Answer last/s);
      expect(second.session).toBe(resumable ? "s1" : null);
      expect(second.message).toContain("answer.txt: Wrong.");
      expect(second.message.includes("Do: the errand")).toBe(!resumable);
      expect(JSON.stringify(run.events).length).toBeLessThan(25_000);
    },
  );

  it.each(["wrong", "nothing"])(
    "has three tries at repair, and three more on a resume (%s)",
    async (answer) => {
      const run = taskFor(() => says(answer));
      await run.advance();
      expect([run.state().failure.code, run.told.length]).toEqual(["verification_failed", 4]);
      run.resume();
      await run.advance();
      expect([run.state().status, run.told.length]).toEqual(["failed", 8]);
    },
  );

  it.each([
    ["maxTokens", 250],
    ["maxCost", 2.5],
    ["maxIterations", 2],
    ["maxToolCalls", 2],
  ])("is stopped as it passes %s, and its work is kept", async (limit, amount) => {
    const run = taskFor(
      (turn, files, number) => {
        if (number > 1) return says(files.patch === "..." ? "right" : "wrong");
        while (!turn.signal.aborted) {
          files.patch += ".";
          turn.spend(TOKENS);
          turn.report({ kind: "edit", title: "", detail: "", failed: false });
        }
        return untilStopped(turn);
      },
      { limits: { [limit]: amount } },
    );
    await run.advance();
    expect(run.state().failure).toMatchObject({ code: "limit_exceeded", limit });
    run.resume({ limits: { [limit]: 1000 } });
    await run.advance();
    expect(run.state().status).toBe("succeeded");
  });

  it.each(["allow", "deny"])(
    "waits for a person to %s what it asks, but not what is beyond its task",
    async (kind) => {
      const decisions = [];
      const request = { action: "Edit a.js", detail: "+1", needs: "write_code" };
      const run = taskFor((turn) => {
        decisions.push(turn.decide({ action: "curl", detail: "", needs: "network" }), turn.decide(request));
        return decisions.at(-1) === "ask" ? { kind: "asks", request, session: "s1" } : says("right");
      });
      await run.advance();
      expect(run.state()).toMatchObject({
        status: "waiting_approval",
        wait: { askedBy: "Fixer", description: "Edit a.js\n\n+1" },
      });
      run.resume({ answer: { kind, ...(kind === "deny" && { comment: "Not that file" }) } });
      await run.advance();
      expect([run.state().status, decisions]).toEqual(["succeeded", ["deny", "ask", "deny", kind]]);
      expect(run.told[1].message).toMatch(
        kind === "allow" ? /allowed this.*Edit a.js/ : /denied.*Not that file/s,
      );
    },
  );

  it("may propose another edit to a file, once one is denied", async () => {
    const run = taskFor((turn, _files, number) => {
      const request = { action: "Edit a.js", detail: `+${number}`, needs: "write_code" };
      return turn.decide(request) === "ask" ? { kind: "asks", request, session: "s1" } : says("right");
    });
    await run.advance();
    run.resume({ answer: { kind: "deny", comment: "Make it 2" } });
    await run.advance();
    expect(run.state().wait.description).toBe("Edit a.js\n\n+2");
    run.resume({ answer: { kind: "allow" } });
    await run.advance();
    expect(run.state().status).toBe("succeeded");
  });

  it("is stopped if it talks without end", async () => {
    const run = taskFor((turn) => {
      for (let said = 0; said < 6000; said++)
        turn.report({ kind: "message", title: "", detail: "", failed: false });
      return says("right");
    });
    await run.advance();
    expect(run.state().failure.message).toContain("after 5,000 steps");
    expect(run.events.filter(({ type }) => type === "agent.reported")).toHaveLength(5000);
  });

  it("is tried again after a passing fault, in a new session, and not after another", async () => {
    const run = taskFor((_turn, _files, number) => {
      if (number === 1) return says("wrong");
      throw new AgentError("agent_failed", `Fault ${number}.`, number === 2);
    });
    await run.advance();
    expect(run.told.map(({ session }) => session)).toEqual([null, "s1", null]);
    expect(run.state()).toMatchObject({ failure: { message: "Fault 3." }, metrics: { retries: 1 } });
  });

  it("has its work stored as it goes, so that a worker which stops loses little", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const run = taskFor((turn, files) => {
      if (files.patch === "half") return says("right");
      files.patch = "half";
      turn.report({ kind: "edit", title: "a.js", detail: "", failed: false });
      return untilStopped(turn);
    });
    const worker = new AbortController();
    const advancing = run.advance(worker.signal);
    await vi.advanceTimersByTimeAsync(1500);
    worker.abort();
    await advancing;
    vi.useRealTimers();
    await run.advance();
    expect(run.state().status).toBe("succeeded");
    expect(run.told[1].message).toContain("already hold the work so far");
  });

  it("ends with the same documents wherever its worker dies", async () => {
    const agent = (turn, files) => {
      const request = { action: "Edit", detail: "", needs: null };
      if (turn.decide(request) === "ask") return { kind: "asks", request, session: "s1" };
      files.patch = "done";
      turn.spend(TOKENS);
      return says(turn.message.includes("Wrong.") ? "right" : "wrong");
    };
    await fc.assert(
      fc.asyncProperty(
        fc.uniqueArray(fc.nat(25), { maxLength: 4 }),
        fc.boolean(),
        async (deaths, resumable) => {
          const run = taskFor(agent, { resumable });
          const { append } = run.runtime.log;
          let commits = 0;
          run.runtime.log.append = async (...batch) => !deaths.includes(commits++) && append(...batch);
          for (let claims = 0; claims < 7 && run.state().status !== "succeeded"; claims++) {
            if (run.state().wait) run.resume({ answer: { kind: "allow" } });
            await run.advance();
          }
          expect(run.files()).toEqual({ "checkout.patch": "done", "answer.txt": "right" });
          expect(run.state().status).toBe("succeeded");
          expect(run.events.filter(({ type }) => type === "run.waiting")).toHaveLength(1);
        },
      ),
    );
  });
});
