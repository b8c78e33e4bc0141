import { describe, expect, it } from "vitest";
import { callPiece, delta } from "../models/testing/wire";
import { refreshedSettings } from "./brief";
import { totalTokens } from "./events";
import { manifestOf } from "./manifest";
import { COUNT, writeNote } from "./testing/note-plugin";
import { DONE, echo, FINISH, many, play } from "./testing/play";

const using = (reply, input, output = 0) => ({
  ...reply,
  usage: { prompt_tokens: input, completion_tokens: output },
});
const PRICES = { input: 2, cachedInput: 0.5, output: 10 };

describe("limits", () => {
  it.each([
    ["maxIterations", 3, { iterations: 3, toolCalls: 3 }],
    ["maxToolCalls", 2, { iterations: 3, toolCalls: 2 }],
    ["maxTokens", 35_000, { iterations: 3, inputTokens: 30_000 }],
    ["maxTokens", 50, { modelCalls: 0 }],
    ["maxCost", 0.07, { iterations: 3, cost: expect.closeTo(0.06) }],
  ])("%s of %d stops a model that loops", async (limit, value, expected) => {
    const request = { limits: { [limit]: value }, model: { prices: PRICES } };
    const { status, error, metrics } = await play(many(using(echo(), 10_000)), request);
    expect({ status, ...error }).toMatchObject({ status: "failed", code: "limit_exceeded", limit });
    expect(error.message).toContain(limit);
    expect(metrics).toMatchObject(expected);
  });

  it("let a run finish exactly on them", async () => {
    const limits = { maxIterations: 2, maxToolCalls: 2, maxTokens: 5000, maxRetries: 0 };
    const { status } = await play([using(FINISH[0], 1500, 500), using(DONE, 2000, 1000)], { limits });
    expect(status).toBe("succeeded");
  });

  it("fail a run that an endpoint has charged past them, though its documents are good", async () => {
    const { error } = await play([FINISH[0], using(DONE, 9000)], { limits: { maxTokens: 5000 } });
    expect(error.limit).toBe("maxTokens");
  });

  it("cap every reply, at what is left if that is less than the model may give", async () => {
    const { requests } = await play([using(FINISH[0], 1000, 16_000), DONE], {
      limits: { maxTokens: 20_000 },
    });
    expect(requests[0].max_tokens).toBe(16_384);
    expect(requests[1].max_tokens).toBeLessThan(2000);
  });

  it.each(["", "word"])(
    "take the blame for a reply %j that their cap cut off, and ask again",
    async (text) => {
      const endless = ({ max_tokens }) => using({ text, finishReason: "length" }, 500, max_tokens);
      const { error, metrics, requests, goOn } = await play([endless, ...FINISH], {
        limits: { maxCost: 0.05 },
        model: { prices: PRICES },
      });
      expect(error).toMatchObject({ code: "limit_exceeded", limit: "maxCost" });
      expect(metrics.cost).toSatisfy((cost) => cost > 0.045 && cost <= 0.05);
      expect((await goOn({ limits: { maxCost: 1 } })).status).toBe("succeeded");
      expect(requests[1].messages).toEqual(requests[0].messages);
    },
  );

  const WORDS = "word ".repeat(12_000);
  it.each([
    ["is dropped", { events: [delta({ content: WORDS })], ending: "drop" }],
    ["just ends", { events: [delta({ reasoning_content: WORDS })] }],
    ["ends in an error", { events: [delta({ content: WORDS }), { error: { code: 502, message: "Gone" } }] }],
    [
      "stops inside a call",
      { events: [callPiece({ index: 0, function: { name: "echo", arguments: WORDS } })] },
    ],
    ["is half a body", { status: 200, body: `{"choices": [{"message": {"content": "${WORDS}` }],
  ])("count a reply that %s", async (_, broken) => {
    const { error, metrics, run } = await play([broken, ...FINISH], { limits: { maxTokens: 10_000 } });
    expect(error.limit).toBe("maxTokens");
    expect(metrics.modelCalls).toBe(1);
    const { usage } = run.events.find(({ type }) => type === "model.failed").data;
    expect(usage).toMatchObject({ estimated: true, inputTokens: run.events[2].data.inputTokens });
    expect(usage.outputTokens).toSatisfy((tokens) => tokens >= 20_000 && tokens < 20_100);
  });

  it("count nothing for a request that was turned away", async () => {
    const { metrics } = await play([{ status: 401 }]);
    expect(totalTokens(metrics)).toBe(0);
  });

  it("count the input of a request whose worker died", async () => {
    const { run } = await play([FINISH[0], DONE, ...FINISH]);
    run.events.length = 3;
    const { inputTokens } = run.events[2].data;
    await run.advance();
    expect(run.events[4].data).toMatchObject({
      error: { code: "model_interrupted" },
      usage: { inputTokens, estimated: true },
    });
    expect(run.state()).toMatchObject({
      status: "succeeded",
      metrics: { inputTokens: inputTokens + 200, retries: 0 },
    });
  });

  it("hold an endpoint that reports no usage", async () => {
    const { error, metrics } = await play(many({ ...echo(), usage: null }), { limits: { maxTokens: 6000 } });
    expect(error.limit).toBe("maxTokens");
    expect(totalTokens(metrics)).toSatisfy((tokens) => tokens > 3000 && tokens <= 6000);
  });

  it("time out in the middle of a model call, count it, and go on with more time", async () => {
    const hanging = { events: [delta({ content: "abc".repeat(50) })], ending: "hang" };
    const { status, error, metrics, run, requests, goOn } = await play([hanging, ...FINISH, ...FINISH], {
      limits: { timeoutMs: 1500 },
    });
    expect({ status, limit: error.limit }).toEqual({ status: "timed_out", limit: "timeoutMs" });
    expect(metrics.outputTokens).toBe(50);
    expect((await goOn({ limits: { timeoutMs: 60_000 } })).status).toBe("succeeded");
    expect(run.state().metrics.modelCalls).toBe(requests.length);
  });

  it("leave partial documents unverified, and a resume redoes nothing", async () => {
    const script = [{ calls: [COUNT] }, { calls: [writeNote()] }, DONE];
    const { run, ran, requests, goOn } = await play(script, { limits: { maxIterations: 1 } });
    expect(manifestOf(run.state()).documents).toMatchObject([{ path: "count.json", verified: false }]);
    expect((await goOn()).status).toBe("failed");
    expect((await goOn({ limits: { maxIterations: 2 } })).status).toBe("failed");
    expect((await goOn({ limits: { maxIterations: 3 } })).status).toBe("succeeded");
    expect(ran).toEqual(["count", "write"]);
    expect(requests).toHaveLength(3);
  });
});

it("goes on with the settings that an error advised, and keeps the address and prices", async () => {
  const thinksLong = (request) =>
    request.max_tokens < 9000 ? { text: "", finishReason: "length" } : FINISH[0];
  const model = { maxOutputTokens: 100, prices: PRICES };
  const { run, error, goOn } = await play([thinksLong, thinksLong, DONE], { model });
  expect(error.message).toContain("maxOutputTokens");
  const { brief } = run.state();
  const now = { ...brief.model, maxOutputTokens: 9000, contextTokens: 20_000, prices: undefined };
  expect(refreshedSettings(brief, (same) => same)).toBeUndefined();
  expect(refreshedSettings(brief, () => ({ ...now, hostname: "elsewhere" }))).toBeUndefined();

  const state = await goOn({ settings: refreshedSettings(brief, () => now) });
  expect(state).toMatchObject({ status: "succeeded", brief: { model: { prices: PRICES } } });
  expect(state.brief.memory.summariseAt).toBeLessThan(12_000);
});

describe("cost", () => {
  const usage = {
    prompt_tokens: 1000,
    completion_tokens: 300,
    prompt_tokens_details: { cached_tokens: 600 },
    completion_tokens_details: { reasoning_tokens: 200 },
  };
  const script = FINISH.map((reply) => ({ ...reply, usage }));

  it("prices each kind of token once", async () => {
    const { metrics } = await play(script, { model: { prices: PRICES } });
    expect(metrics).toMatchObject({
      inputTokens: 800,
      cachedTokens: 1200,
      outputTokens: 200,
      reasoningTokens: 400,
    });
    expect(metrics.cost).toBeCloseTo((800 * 2 + 1200 * 0.5 + 600 * 10) / 1e6, 10);
  });

  it("is unknown without prices", async () => {
    expect((await play(script)).metrics.cost).toBeNull();
  });
});

describe("retries", () => {
  it("are journaled, wait as long as they are asked to, and count as no turn", async () => {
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

  it("free the worker for a long wait, which counts as the run's time and cannot be cut short", async () => {
    const { run, requests } = await play([{ status: 429, headers: { "retry-after": "300" } }, ...FINISH]);
    await run.advance();
    expect(run.state()).toMatchObject({ status: "running", wait: { for: "time" }, crashes: 0 });
    expect(requests).toHaveLength(1);

    const earlier = (time) => new Date(Date.parse(time) - 301_000).toISOString();
    for (const event of run.events) {
      event.at = earlier(event.at);
      if (event.data.until) event.data.until = earlier(event.data.until);
    }
    await run.advance();
    expect(run.state().status).toBe("succeeded");
    expect(run.state().metrics.durationMs).toBeGreaterThan(299_000);
  });

  it.each([
    ["timeoutMs", { timeoutMs: 60_000 }],
    ["maxRetries", { maxRetries: 0 }],
  ])("keep to a Retry-After that %s made the end of the run", async (limit, limits) => {
    const busy = { status: 429, headers: { "retry-after": "600" } };
    const { error, requests, run, goOn } = await play([busy, ...FINISH], { limits });
    expect(error.limit).toBe(limit);
    await goOn({ limits: { timeoutMs: 60_000, maxRetries: 5 } });
    expect(run.events.at(-1).data.error.limit).toBe("timeoutMs");
    expect((await goOn({ limits: { timeoutMs: 900_000 } })).wait.for).toBe("time");
    expect(requests).toHaveLength(1);
  });

  it("are counted over the whole run", async () => {
    const { error, requests } = await play([{ status: 500 }, echo(), { drop: true }, ...FINISH], {
      limits: { maxRetries: 1 },
    });
    expect(error).toMatchObject({ code: "model_unreachable", limit: "maxRetries" });
    expect(requests).toHaveLength(3);
  });

  it.each([
    ["an error that will not pass", { status: 401 }, "model_auth"],
    [
      "a wait longer than the run has",
      { status: 429, headers: { "retry-after": "86400" } },
      "model_rate_limited",
    ],
  ])("are not made for %s", async (_, reply, code) => {
    const { error, requests } = await play([reply, ...FINISH]);
    expect(error.code).toBe(code);
    expect(requests).toHaveLength(1);
  });
});
