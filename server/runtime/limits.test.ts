import { describe, expect, it } from "vitest";
import { neverAnswers } from "../models/testing/scripted-model";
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

  it("cap a reply at what is left, and otherwise leave it alone", async () => {
    const { run } = await play([using(FINISH[0], 1000, 5000), DONE], { limits: { maxTokens: 9000 } });
    const caps = run.events
      .filter(({ type }) => type === "model.started")
      .map(({ data }) => data.maxOutputTokens);
    expect(caps[0]).toBeUndefined();
    expect(caps[1]).toBeLessThan(2000);
  });

  it("take the blame when their cap left a model no room to answer", async () => {
    const { error } = await play([{ text: "", finishReason: "length" }], { limits: { maxTokens: 3000 } });
    expect(error).toMatchObject({ code: "limit_exceeded", limit: "maxTokens" });
  });

  it("hold an endpoint that reports no usage", async () => {
    const { error, metrics } = await play(many({ ...echo(), usage: null }), { limits: { maxTokens: 6000 } });
    expect(error.limit).toBe("maxTokens");
    expect(totalTokens(metrics)).toSatisfy((tokens) => tokens > 3000 && tokens <= 6000);
  });

  it("time out in the middle of a model call, and go on with more time", async () => {
    const { status, error, run, requests, goOn } = await play([neverAnswers, ...FINISH, ...FINISH], {
      limits: { timeoutMs: 1500 },
    });
    expect({ status, limit: error.limit }).toEqual({ status: "timed_out", limit: "timeoutMs" });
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
