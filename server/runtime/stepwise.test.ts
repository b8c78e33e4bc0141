import { describe, expect, it, onTestFinished } from "vitest";
import { openAiCompatible } from "../models/openai-compatible";
import { neverAnswers, startScriptedModel } from "../models/testing/scripted-model";
import { MAX_REPAIRS } from "./limits";
import { memoryRun } from "./testing/memory-runtime";
import { COUNT, NOTE, notePlugin, SOURCE, writeNote } from "./testing/note-plugin";

const DONE = { text: "Done." };
const FINISH = [{ calls: [COUNT, writeNote()] }, DONE];
const ECHO = { calls: [["echo", { text: "again" }]] };
const many = (reply) => Array(20).fill(reply);

async function play(script, request = {}) {
  const model = await startScriptedModel(script);
  onTestFinished(model.stop);
  const { plugin, ran } = notePlugin();
  const provider = openAiCompatible({ baseUrl: model.baseUrl, apiKey: "key" });
  const run = memoryRun({ plugin, source: SOURCE, provider, goal: "Note a word", ...request });
  await run.advance();
  const { status, metrics } = run.state();
  const lastMessageOf = (turn) => model.requests[turn - 1].messages.at(-1);
  return {
    run,
    ran,
    status,
    metrics,
    requests: model.requests,
    lastMessageOf,
    error: run.events.at(-1).data.error,
  };
}

describe("the stepwise loop", () => {
  it("offers the prompt and the permitted tools, and returns each result to the model", async () => {
    const skill = { name: "brief", instructions: "Be brief.", allowedTools: ["count", "write", "send"] };
    const { status, metrics, requests } = await play(FINISH, { skill });
    expect(status).toBe("succeeded");
    expect(metrics).toMatchObject({
      modelCalls: 2,
      iterations: 2,
      toolCalls: 2,
      inputTokens: 200,
      outputTokens: 20,
    });

    const [system, user, assistant, ...results] = requests[1].messages;
    expect(system.content).toMatch(/You write notes\..*1\. Count.*note\.md.*Be brief\./s);
    expect(user.content).toMatch(/Note a word.*words\.txt/s);
    expect(results).toEqual([
      { role: "tool", tool_call_id: assistant.tool_calls[0].id, content: '{"counted":true}' },
      { role: "tool", tool_call_id: assistant.tool_calls[1].id, content: "Done." },
    ]);
    expect(requests[0].tools.map((tool) => tool.function.name)).toEqual(["count", "write", "write_todos"]);
  });

  it.each([
    ["an unknown tool", { calls: [["fly"]] }, /no tool "fly". Choose from: count, write/, []],
    ["broken JSON", { calls: [["echo", '{"text": ']] }, /not valid JSON/, []],
    ["the wrong arguments", { calls: [["echo", { text: 5 }]] }, /expected string.*text/s, []],
    [
      "arguments that were cut off",
      { calls: [["echo", { text: "a" }]], finishReason: "length" },
      /cut off/,
      [],
    ],
    ["an external tool", { calls: [["send"]] }, /no grant/, []],
    ["a tool's refusal", { calls: [["break", { how: "tool" }]] }, /Broken by tool/, ["break"]],
    [
      "a bug in a tool",
      { calls: [["break", { how: "bug" }]] },
      /failed unexpectedly.*Broken by bug/,
      ["break"],
    ],
    ["a read tool that writes", { calls: [["sneak"]] }, /cannot write note.md/, ["sneak"]],
    ["a tool that hangs", { calls: [["hang"]] }, /hang was stopped after 0.02 s/, ["hang"]],
  ])("turns %s into an observation and goes on", async (_, reply, observation, handlersRun) => {
    const { status, ran, lastMessageOf, requests } = await play([reply, ...FINISH]);
    expect(lastMessageOf(2)).toMatchObject({ role: "tool", content: expect.stringMatching(observation) });
    expect(JSON.parse(requests[1].messages[2].tool_calls[0].function.arguments)).toBeTypeOf("object");
    expect(ran).toEqual([...handlersRun, "count", "write"]);
    expect(status).toBe("succeeded");
  });

  it("refuses a tool that the skill leaves out", async () => {
    const skill = { name: "narrow", instructions: "", allowedTools: ["count", "write"] };
    const { ran, lastMessageOf } = await play([ECHO, ...FINISH], { skill });
    expect(lastMessageOf(2).content).toContain('The skill "narrow" does not allow echo');
    expect(ran).not.toContain("echo");
  });

  it("ends at once on input that no call could fix", async () => {
    const { error, requests } = await play([{ calls: [["break", { how: "input" }]] }, ...FINISH]);
    expect(error).toEqual({ code: "invalid_input", message: "Broken by input." });
    expect(requests).toHaveLength(1);
  });

  it("does not take a reply that was cut off for done", async () => {
    const { status, lastMessageOf } = await play([
      FINISH[0],
      { text: "I will n", finishReason: "length" },
      DONE,
    ]);
    expect(lastMessageOf(3).content).toContain("cut off");
    expect(status).toBe("succeeded");
  });

  it("sends nothing to another host than the run began with", async () => {
    const { error, requests } = await play(FINISH, {
      model: { provider: "default", name: "m", hostname: "earlier.test" },
    });
    expect(error).toMatchObject({
      code: "model_not_configured",
      message: expect.stringContaining("earlier.test"),
    });
    expect(requests).toEqual([]);
  });

  it("keeps the model's todos", async () => {
    const todos = [{ title: "Count", status: "running" }];
    const { run } = await play([{ calls: [["write_todos", { todos }]] }, ...FINISH]);
    expect(run.state().todos).toEqual(todos);
  });

  it("keeps a large result out of its event, and still gives the model all of it", async () => {
    const text = "long ".repeat(10_000);
    const { run, lastMessageOf } = await play([{ calls: [["echo", { text }]] }, ...FINISH]);
    expect(lastMessageOf(2).content).toBe(text);
    expect(JSON.stringify(run.events).length).toBeLessThan(text.length / 4);
  });
});

describe("the stop hook", () => {
  const count = (text) => ["write", { path: "count.json", text }];

  it.each([
    ["a missing document", [COUNT], "note.md: This required document has not been written"],
    ["invalid JSON", [count("{"), writeNote()], "count.json: The document is not valid JSON"],
    [
      "JSON of the wrong shape",
      [count('{"id":"c1","words":"3"}'), writeNote()],
      "count.json (c1): words: Invalid input",
    ],
    ["no opening heading", [COUNT, writeNote(`Hello\n\n${NOTE}`)], "must open with a Markdown heading"],
    [
      "a heading only in code",
      [COUNT, writeNote("# Note\n```\n## Words\n```\ntwo")],
      'The heading "Words" is missing',
    ],
    [
      "evidence that is not in the source",
      [COUNT, writeNote(`${NOTE} four`)],
      "note.md (four): Not in the source",
    ],
  ])("sends %s back, and accepts the repair", async (_, calls, finding) => {
    const { status, metrics, lastMessageOf } = await play([{ calls }, DONE, ...FINISH]);
    expect(lastMessageOf(3)).toMatchObject({ role: "user", content: expect.stringContaining(finding) });
    expect({ status, failedChecks: metrics.failedChecks }).toEqual({ status: "succeeded", failedChecks: 1 });
  });

  it("bounds the repairs", async () => {
    const { error, requests } = await play(many(DONE));
    expect(error.code).toBe("verification_failed");
    expect(requests).toHaveLength(MAX_REPAIRS + 1);
  });
});

describe("limits", () => {
  it.each([
    ["maxIterations", 3, { iterations: 3, toolCalls: 3 }],
    ["maxToolCalls", 2, { iterations: 3, toolCalls: 2 }],
    ["maxTokens", 400, { iterations: 3, inputTokens: 300 }],
    ["maxTokens", 50, { iterations: 1, toolCalls: 0 }],
  ])("%s of %i stops a model that loops", async (limit, value, expected) => {
    const { status, error, metrics } = await play(many(ECHO), { limits: { [limit]: value } });
    expect({ status, code: error.code }).toEqual({ status: "failed", code: "limit_exceeded" });
    expect(error.message).toContain(limit);
    expect(metrics).toMatchObject(expected);
  });

  it("lets a run finish exactly on its limits", async () => {
    const { status } = await play(FINISH, {
      limits: { maxIterations: 2, maxToolCalls: 2, maxTokens: 220, maxRetries: 0 },
    });
    expect(status).toBe("succeeded");
  });

  it("holds an endpoint that reports no usage to the token limit", async () => {
    const { error } = await play(many({ ...ECHO, usage: null }), { limits: { maxTokens: 3000 } });
    expect(error.message).toContain("maxTokens");
  });

  it("times out in the middle of a model call", async () => {
    const { status, error } = await play([neverAnswers], { limits: { timeoutMs: 200 } });
    expect({ status, code: error.code }).toEqual({ status: "timed_out", code: "timeout" });
  });
});

describe("retries", () => {
  it("journals each, waits as long as it is asked to, and counts no extra turn", async () => {
    const { run, status, metrics } = await play([
      { status: 429, headers: { "retry-after-ms": "700" } },
      ...FINISH,
    ]);
    expect(status).toBe("succeeded");
    expect(metrics).toMatchObject({ modelCalls: 3, iterations: 2, retries: 1 });
    const failed = run.events.find(({ type }) => type === "model.failed");
    expect(failed.data.retryInMs).toBe(700);
    expect(Date.parse(run.events[failed.seq].at) - Date.parse(failed.at)).toBeGreaterThan(690);
  });

  it("counts them over the whole run", async () => {
    const { error, requests } = await play([{ status: 500 }, ECHO, { drop: true }, ...FINISH], {
      limits: { maxRetries: 1 },
    });
    expect(error).toMatchObject({
      code: "model_unreachable",
      message: expect.stringContaining("maxRetries"),
    });
    expect(requests).toHaveLength(3);
  });

  it.each([
    ["an error that will not pass", { status: 401 }, "model_auth"],
    [
      "a wait longer than the run has",
      { status: 429, headers: { "retry-after": "86400" } },
      "model_rate_limited",
    ],
  ])("makes none for %s", async (_, reply, code) => {
    const { error, requests } = await play([reply, ...FINISH]);
    expect(error.code).toBe(code);
    expect(requests).toHaveLength(1);
  });
});
