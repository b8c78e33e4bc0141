import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { openAiCompatible } from "../../models/openai-compatible";
import { neverAnswers, startScriptedModel } from "../../models/testing/scripted-model";
import { refreshedSettings } from "../brief";
import { totalTokens } from "../events";
import { memoryRun } from "../testing/memory-runtime";
import { notePlugin, SOURCE } from "../testing/note-plugin";

const question = (material) => ({
  instructions: "Count the letters.",
  material,
  answer: z.object({ letters: z.int() }),
});
const letters = (count) => ({ text: JSON.stringify({ letters: count }) });

/** A workflow run whose first tool also does `work`. */
async function setUp(script, work, { usesModel = true, ...request } = {}) {
  const model = await startScriptedModel(script);
  onTestFinished(model.stop);
  const [count, ...others] = notePlugin().plugin.tools;
  const results = [];
  const run = async (args, context) => results.push(await work(context)) && count.run(args, context);
  const { plugin } = notePlugin({
    tools: [{ ...count, timeoutMs: 50_000, run }, ...others],
    usesModel: () => usesModel,
  });
  const provider = openAiCompatible({ baseUrl: model.baseUrl, apiKey: "key" });
  return {
    model,
    results,
    run: memoryRun({ plugin, source: SOURCE, provider, planner: "workflow", ...request }),
  };
}

describe("a tool's questions", () => {
  it("are answered in JSON, charged to the run, and sent once however often they are asked", async () => {
    const { run, results, model } = await setUp([{ text: '```json\n{"letters": 3}\n```' }], ({ model }) =>
      Promise.all([model.ask(question("one")), model.ask(question("one"))]),
    );
    await run.advance();
    const { key } = run.events.find(({ type }) => type === "question.finished").data;
    expect(results).toEqual([Array(2).fill({ ok: true, answer: { letters: 3 }, tokens: 110, key })]);
    expect(model.requests).toMatchObject([{ response_format: { type: "json_object" } }]);
    expect(model.requests[0]).not.toHaveProperty("tools");
    expect(run.state()).toMatchObject({
      status: "succeeded",
      metrics: { modelCalls: 1, iterations: 0, inputTokens: 100 },
    });
  });

  it("are not sent again by the worker that takes over", async () => {
    const { run, results, model } = await setUp([letters(3), neverAnswers, letters(5)], async ({ model }) => [
      await model.ask(question("one")),
      await model.ask(question("three")),
    ]);
    const letGo = new AbortController();
    const first = run.advance(letGo.signal);
    await vi.waitUntil(() => model.requests.length === 2, 30_000);
    letGo.abort();
    await first;
    await run.advance();
    expect(results[0].map(({ answer }) => answer.letters)).toEqual([3, 5]);
    expect(model.requests.map(({ messages }) => messages[1].content)).toEqual(["one", "three", "three"]);
  });

  it.each([
    [{ text: '{"letters": 3}', finishReason: "length" }, "cut_off"],
    [{ status: 400, body: { error: { code: "context_length_exceeded" } } }, "cut_off"],
    [{ text: "Three." }, "invalid"],
    [{ text: '{"letters": "3"}' }, "invalid"],
    [{ text: "", finishReason: "content_filter" }, "refused"],
  ])("leave reply %j for the tool to deal with, and do not send it again", async (reply, reason) => {
    const { run, results } = await setUp([reply], async ({ model }) => [
      await model.ask(question("one")),
      await model.ask(question("one")),
    ]);
    await run.advance();
    expect(results[0]).toMatchObject(Array(2).fill({ ok: false, reason }));
  });

  it("end the run all the same if its worker dies just after their last failure", async () => {
    const refused = { status: 401, body: { error: { message: "No such key." } } };
    const { run, model } = await setUp([refused, letters(3)], ({ model }) => model.ask(question("one")));
    await run.advance();
    const { error } = run.events.pop().data;
    await run.advance();
    expect(run.events.at(-1)).toMatchObject({ type: "run.failed", data: { error } });
    expect(model.requests).toHaveLength(1);
  });

  it("keep the main model's answer after a crash, though the cheap one that they passed over is back", async () => {
    const cheapModel = { provider: "default", name: "cheap", hostname: "127.0.0.1" };
    const { run, results, model } = await setUp(
      [letters(3), letters(4)],
      ({ model }) => model.ask(question("one")),
      { cheapModel },
    );
    const error = { code: "model_rate_limited", message: "Come back tomorrow." };
    const request = { key: "earlier", cheap: true as const };
    run.add({ type: "question.started", data: { ...request, call: null, instructions: "", material: "" } });
    run.add({ type: "question.failed", data: { ...request, error, retryInMs: 86_400_000 } });
    const refusal = run.events.at(-1);
    await run.advance();

    run.events.length = run.events.find(({ type }) => type === "question.finished").seq;
    refusal.data.retryInMs = 0;
    await run.advance();
    expect(model.requests).toMatchObject([{ model: "scripted" }]);
    expect(results).toEqual([results[0], results[0]]);
  });

  it("are tried again when that may help, and end the run when it cannot", async () => {
    const { run } = await setUp([{ status: 503 }, { status: 401 }], ({ model }) =>
      model.ask(question("one")),
    );
    await run.advance();
    expect(run.events.at(-1).data.error.code).toBe("model_auth");
    expect(run.state().metrics).toMatchObject({ modelCalls: 2, retries: 1 });
  });

  const wanting = (wanted) => (request) => ({
    ...letters(1),
    finishReason: request.max_tokens < wanted ? "length" : "stop",
    usage: { prompt_tokens: 50, completion_tokens: Math.min(wanted, request.max_tokens) },
  });
  const askAll = ({ model }) => Promise.all(["a", "b", "c", "d"].map((text) => model.ask(question(text))));

  it.each([
    ["has no room to be sent", 20_500, 4],
    ["is cut off by it", 25_000, 5],
  ])("end the run at its limit when one %s, and go on with a higher one", async (_, maxTokens, sent) => {
    const { run, results, model } = await setUp(Array(9).fill(wanting(10_000)), askAll, {
      limits: { maxTokens },
    });
    await run.advance();
    expect(run.events.at(-1).data.error).toMatchObject({ code: "limit_exceeded", limit: "maxTokens" });
    expect(totalTokens(run.state().metrics)).toBeLessThanOrEqual(maxTokens);
    run.resume({ limits: { maxTokens: 99_000 } });
    await run.advance();
    expect(results).toMatchObject([Array(4).fill({ ok: true })]);
    expect(model.requests).toHaveLength(sent);
  });

  it("are not cut short by what others only hold", async () => {
    const { run, model } = await setUp(Array(4).fill(wanting(100)), askAll, {
      limits: { maxTokens: 40_000 },
    });
    await run.advance();
    expect(model.requests.map((request) => request.max_tokens)).toEqual(Array(4).fill(16_384));
    const types = run.events.map(({ type }) => type).filter((type) => type.startsWith("question"));
    expect(types.slice(0, 3)).toEqual(["question.started", "question.started", "question.finished"]);
  });

  it("that were cut off are asked again after a resume only if they have more room", async () => {
    const work = async ({ model }) => [await model.ask(question("one")), await model.ask(question("three"))];
    const model = { provider: "default", name: "m", hostname: "127.0.0.1", maxOutputTokens: 100 };
    const script = [wanting(900), { status: 401 }, { status: 401 }, wanting(900), letters(5)];
    const { run, results, model: server } = await setUp(script, work, { model });
    await run.advance();
    for (const maxOutputTokens of [100, 1000]) {
      run.resume({ settings: refreshedSettings(run.state().brief, () => ({ ...model, maxOutputTokens })) });
      await run.advance();
    }
    expect(server.requests.map(({ messages }) => messages[1].content).join()).toBe(
      "one,three,three,one,three",
    );
    expect(results).toMatchObject([[{ ok: true }, { ok: true }]]);
  });

  it.each([
    ["is not found", { status: 404 }, {}],
    ["asks for a day's wait", { status: 429, headers: { "retry-after": "86400" } }, {}],
    ["has had the last retry", { status: 503 }, { maxRetries: 0 }],
  ])("move up for good when the cheap model %s", async (_, down, limits) => {
    const cheapModel = { provider: "default", name: "small", hostname: "127.0.0.1" };
    const work = async ({ model }) => [await model.ask(question("one")), await model.ask(question("three"))];
    const { run, model } = await setUp([down, letters(3), letters(5)], work, { cheapModel, limits });
    await run.advance();
    expect(run.state().status).toBe("succeeded");
    expect(model.requests.map((request) => request.model)).toEqual(["small", "scripted", "scripted"]);
    expect([...run.state().notes].join()).toContain("The cheap model small failed, so scripted took over");
  });

  it("free the worker for a long wait, and are not asked again after it", async () => {
    const busy = { status: 429, headers: { "retry-after": "120" } };
    const { run, results, model } = await setUp([letters(3), busy, letters(5)], async ({ model }) => [
      await model.ask(question("one")),
      await model.ask(question("three")),
    ]);
    await run.advance();
    expect(run.state().wait).toMatchObject({ for: "time" });
    for (const event of run.events) event.at = new Date(Date.parse(event.at) - 121_000).toISOString();
    await run.advance();
    expect(results[0].map(({ answer }) => answer.letters)).toEqual([3, 5]);
    expect(model.requests).toHaveLength(3);
  });

  it("go on from where a permanent error stopped them", async () => {
    const { run, model } = await setUp([letters(3), { status: 401 }, letters(5)], async ({ model }) => [
      await model.ask(question("one")),
      await model.ask(question("three")),
    ]);
    await run.advance();
    run.resume();
    await run.advance();
    expect(model.requests.map(({ messages }) => messages[1].content)).toEqual(["one", "three", "three"]);
    expect(run.state()).toMatchObject({ status: "succeeded", metrics: { toolCalls: 2 } });
  });

  it.each([
    ["stay with the cheap model when it does well", [letters(3)], {}, ["small"]],
    [
      "move up when its answer has the wrong shape",
      [{ text: "Three" }, letters(3)],
      {},
      ["small", "scripted"],
    ],
    ["move up when its answer fails the check", [letters(4), letters(3)], {}, ["small", "scripted"]],
    ["pass it by when they are hard", [letters(3)], { hard: true }, ["scripted"]],
  ])("%s", async (_, script, options, models) => {
    const check = ({ letters }) => (letters === 3 ? undefined : "Miscounted.");
    const cheapModel = { provider: "default", name: "small", hostname: "127.0.0.1" };
    const work = ({ model }) => model.ask({ ...question("one"), check, ...options });
    const { run, results, model } = await setUp(script, work, { cheapModel });
    await run.advance();
    const { key, cheap } = run.events.findLast(({ type }) => type === "question.finished").data;
    expect(cheap).toBe(model.requests.at(-1).model === cheapModel.name || undefined);
    expect(results).toEqual([{ ok: true, key, answer: { letters: 3 }, tokens: 110 * models.length }]);
    expect(model.requests.map((request) => request.model)).toEqual(models);
  });

  it("journal why an answer failed its check", async () => {
    const check = ({ letters }) => (letters === 3 ? undefined : "Miscounted.");
    const work = async ({ model }) => [
      await model.ask({ ...question("one"), check }),
      await model.ask({ ...question("two"), check }),
    ];
    const { run } = await setUp([letters(4), letters(3)], work);
    await run.advance();
    const replies = run.events.filter(({ type }) => type === "question.finished");
    expect(replies.map(({ data }) => data.rejected)).toEqual(["Miscounted.", undefined]);
  });

  it("carry the project's notes only where the tool asks for them", async () => {
    const projectNotes = [{ id: "1", text: "Spell it colour." }];
    const work = async ({ model }) => [
      await model.ask(question("one")),
      await model.ask({ ...question("one"), withNotes: true }),
    ];
    const { run, model } = await setUp([letters(3), letters(3)], work, { projectNotes });
    await run.advance();
    expect(model.requests.map(({ messages }) => messages[0].content.includes("colour"))).toEqual([
      false,
      true,
    ]);
  });

  it("have no model unless the plugin says that it uses one", async () => {
    const { run, results } = await setUp([], async ({ model }) => model, { usesModel: false });
    await run.advance();
    expect(results).toEqual([null]);
  });
});

it("journals only the latest of a call's many reports of progress", async () => {
  const { run } = await setUp([], async ({ progress }) => {
    for (let done = 1; done <= 100; done += 1) progress("Counting", done / 200);
    await vi.waitUntil(() => run.events.at(-1).type === "tool.progress", 30_000);
    progress("Too late to show");
  });
  await run.advance();
  expect(run.events.filter(({ type }) => type === "tool.progress").map(({ data }) => data)).toEqual([
    { key: "count-1", doing: "Counting", done: 0.5 },
  ]);
});
