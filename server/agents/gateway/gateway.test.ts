import { request } from "node:http";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { neverAnswers, startScriptedModel } from "../../models/testing/scripted-model";
import { DONE, delta, finish } from "../../models/testing/wire";
import { Gateway } from ".";
import { FORMATS } from "./formats";
import { Reply } from "./reply";

const KEY = "sk-real/secret";
const GEMINI_PATH = "/v1beta/models/dearer:streamGenerateContent?alt=sse";
const PATHS = {
  responses: "/v1/responses",
  chat: "/chat/completions",
  gemini: GEMINI_PATH,
  anthropic: "/v1/messages",
};

async function gatewayTo(api, script, { onSpend = (_stop) => {}, root = "/v1" } = {}) {
  const model = await startScriptedModel(script);
  const [spent, stop] = [[], new AbortController()];
  const baseUrl = new URL(model.baseUrl).origin + root;
  const gateway = await Gateway.open(
    { api, baseUrl, model: "priced", apiKey: KEY, apiKeyEnv: "THE_KEY", section: "agents.it" },
    { signal: stop.signal, spend: (tokens) => spent.push(tokens) && onSpend(stop) },
  );
  onTestFinished(async () => void (await Promise.all([gateway.close(), model.stop()])));
  const send = (body: any = {}, { path = PATHS[api], method = "POST", headers = {} } = {}) =>
    fetch(gateway.url + path, {
      method,
      headers: { authorization: `Bearer ${gateway.key}`, ...headers },
      body: method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body),
    });
  return { gateway, send, spent, requests: model.requests };
}

/** As much as arrives, however it ends. */
async function textOf(sending: Promise<Response>) {
  let text = "";
  try {
    for await (const chunk of (await sending).body) text += Buffer.from(chunk);
  } catch {}
  return text;
}

const COUNTED = { inputTokens: 60, cachedTokens: 40, outputTokens: 7, reasoningTokens: 3, estimated: false };
const responsesUsage = {
  ...{ input_tokens: 100, input_tokens_details: { cached_tokens: 40 } },
  ...{ output_tokens: 10, output_tokens_details: { reasoning_tokens: 3 } },
};
const chatUsage = {
  ...{ prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 40 } },
  ...{ completion_tokens: 10, completion_tokens_details: { reasoning_tokens: 3 } },
};
const usageMetadata = {
  promptTokenCount: 100,
  cachedContentTokenCount: 40,
  candidatesTokenCount: 7,
  thoughtsTokenCount: 3,
};
const anthropicUsage = { input_tokens: 50, cache_creation_input_tokens: 10, cache_read_input_tokens: 40 };
const geminiSays = (text, more = {}) => ({ candidates: [{ content: { parts: [{ text }] }, ...more }] });

/** Each stream says "Grüße", and then ends with the word in `end`. */
const REPLIES = {
  responses: {
    events: [
      { type: "response.output_text.delta", delta: "Grüße" },
      { type: "response.completed", response: { usage: responsesUsage } },
    ],
    whole: { output: [], usage: responsesUsage },
    end: "response.completed",
    cost: COUNTED,
  },
  chat: {
    events: [delta({ content: "Grüße" }), finish(), { choices: [], usage: chatUsage }, DONE],
    whole: { choices: [], usage: chatUsage },
    end: '"stop"',
    cost: COUNTED,
  },
  gemini: {
    events: [
      { ...geminiSays("Grüße"), usageMetadata: { promptTokenCount: 100 } },
      { ...geminiSays("", { finishReason: "STOP" }), usageMetadata },
    ],
    whole: { candidates: [], usageMetadata },
    end: "STOP",
    cost: COUNTED,
  },
  anthropic: {
    events: [
      { type: "message_start", message: { usage: { ...anthropicUsage, output_tokens: 1 } } },
      { type: "content_block_delta", delta: { text: "Grüße" } },
      {
        type: "message_delta",
        delta: { stop_reason: "end_turn" },
        usage: { input_tokens: null, output_tokens: 10 },
      },
      { type: "message_stop" },
    ],
    whole: { content: [], usage: { ...anthropicUsage, output_tokens: 10 } },
    end: "end_turn",
    cost: { ...COUNTED, outputTokens: 10, reasoningTokens: 0 },
  },
};
const wire = (events) =>
  events.map((each) => (typeof each === "string" ? each : `data: ${JSON.stringify(each)}\n\n`)).join("");

describe.each(Object.entries(REPLIES))("a reply of the %s API", (api, { events, whole, end, cost }) => {
  it("arrives unchanged and is charged by the endpoint's count, streamed or not", async () => {
    const { send, spent } = await gatewayTo(api, [{ events }, { status: 200, body: whole }]);
    const streamed = await send({ stream: true });
    expect(streamed.headers.get("content-type")).toBe("text/event-stream");
    expect(await streamed.text()).toBe(wire(events));
    expect(await (await send()).json()).toEqual(whole);
    expect(spent).toEqual([cost, cost]);
  });

  it("never ends for the agent if it takes the run past a limit", async () => {
    const script = [{ events, ending: "late" }];
    const { send, spent } = await gatewayTo(api, script, { onSpend: (stop) => stop.abort() });
    expect(await textOf(send({ stream: true }))).not.toContain(end);
    expect(spent).toEqual([cost]);
  });

  it("is streamed, and estimated if the turn ends first", async () => {
    const begun = events.slice(0, api === "anthropic" ? 2 : 1);
    const { gateway, send, spent, requests } = await gatewayTo(api, [{ events: begun, ending: "hang" }]);
    let seen = "";
    const reader = (await send({ stream: true })).body.getReader();
    while (!seen.includes("Grüße")) seen += Buffer.from((await reader.read()).value);
    await gateway.close();
    expect(spent).toMatchObject([{ outputTokens: 3, estimated: true }]);
    expect(spent[0].inputTokens).toBeGreaterThan(0);
    await vi.waitUntil(() => requests[0].abandoned);
  });

  it("is the same however it is cut into pieces", () => {
    const text = wire(events);
    fc.assert(
      fc.property(fc.uniqueArray(fc.nat(text.length)), (cuts) => {
        const at = [0, ...cuts.sort((a, b) => a - b), text.length];
        const reply = new Reply(FORMATS[api], (same) => same);
        const early = at
          .slice(1)
          .map((to, index) => reply.feed(text.slice(at[index], to)))
          .join("");
        expect(early).not.toContain(end);
        expect(early + reply.end()).toBe(text);
        expect(reply.cost(0)).toEqual(cost);
      }),
    );
  });
});

describe("a request", () => {
  it.each([
    ["responses", "/v1?v=2", "/v1/responses?v=2", "authorization", `Bearer ${KEY}`],
    ["chat", "/own/v4/", "/own/v4/chat/completions", "authorization", `Bearer ${KEY}`],
    ["gemini", "?v=2", "/v1beta/models/priced:streamGenerateContent?v=2&alt=sse", "x-goog-api-key", KEY],
    ["anthropic", "", "/v1/messages", "x-api-key", KEY],
  ])("of the %s API goes to the priced model, with the real key", async (api, root, url, header, value) => {
    const { gateway, send, requests } = await gatewayTo(api, [{ text: "" }], { root });
    const headers = { "openai-project": "another", "anthropic-version": "2023-06-01" };
    await textOf(send({ model: "dearer", Model: "dearer", service_tier: "dearer" }, { headers }));
    expect(requests).toMatchObject([
      { url, headers: { [header]: value, "anthropic-version": "2023-06-01" } },
    ]);
    expect(requests[0].model).toBe(api === "gemini" ? undefined : "priced");
    expect(JSON.stringify(requests)).not.toMatch(new RegExp(`dearer|another|${gateway.key}`));
  });

  it("is refused unless it is a model call with this turn's key", async () => {
    const { gateway, send, requests, spent } = await gatewayTo("responses", []);
    const earlier = await gatewayTo("responses", []);
    const statuses = [
      send({}, { headers: { authorization: "" } }),
      send({}, { headers: { authorization: `Bearer ${earlier.gateway.key}` } }),
      ...["/v1/files", "/v1/fine_tuning/jobs", "/v1/responses/resp_1/cancel", "/v1/chat/completions"].map(
        (path) => send({}, { path }),
      ),
      send({}, { method: "GET" }),
    ].map(async (sending) => (await sending).status);
    expect(await Promise.all(statuses)).toEqual([401, 401, 404, 404, 404, 404, 404]);
    expect(gateway.failure).toBeNull();
    expect((await send("not JSON")).status).toBe(400);

    const headers = { authorization: `Bearer ${gateway.key}`, "content-length": 33 * 2 ** 20 };
    const large = request(`${gateway.url}/responses`, { method: "POST", headers }).on("error", () => {});
    const status = await new Promise((resolve) =>
      large.on("response", (reply) => resolve(reply.statusCode)).write("{"),
    );
    expect(status).toBe(413);
    expect([requests, spent]).toEqual([[], []]);
  });

  const image = (url) => ({ messages: [{ content: [{ type: "image_url", image_url: { url } }] }] });
  it.each([
    ["responses", { background: true }, "the field background"],
    ["responses", { previous_response_id: "resp_1" }, "previous_response_id"],
    ["responses", { tools: [{ type: "function" }, { type: "file_search" }] }, "tool file_search"],
    ["responses", { input: [{ type: "additional_tools", tools: [{ type: "mcp" }] }] }, "tool mcp"],
    ["responses", { input: [{ content: [{ type: "input_file", file_id: "f" }] }] }, "a stored file"],
    ["chat", { models: ["dearer"] }, "the field models"],
    ["chat", image("https://example.com/a.png"), "a file by its address"],
    ["gemini", { tools: [{ url_context: {} }] }, "tool url_context"],
    ["gemini", { cached_content: "cachedContents/1" }, "cached_content"],
    ["anthropic", { tools: [{ type: "web_fetch_20250910" }] }, "tool web_fetch"],
  ])("of the %s API may not hold %j", async (api, body, words) => {
    const { gateway, send, requests } = await gatewayTo(api, []);
    expect((await send(body)).status).toBe(400);
    expect(gateway.failure.message).toContain(words);
    expect(requests).toEqual([]);
  });

  const input = { url: "https://example.com", file_id: "f", tools: ["saw"] };
  it.each([
    ["responses", { background: false, tools: [{ type: "function", parameters: { properties: input } }] }],
    ["chat", image("data:image/png;base64,AA==")],
    [
      "gemini",
      {
        contents: [{ parts: [{ functionCall: { args: input } }, { functionResponse: { response: input } }] }],
      },
    ],
    ["anthropic", { tools: [{ name: "look" }], messages: [{ content: [{ type: "tool_use", input }] }] }],
  ])("of the %s API may hold %j", async (api, body) => {
    const { send, requests } = await gatewayTo(api, [{ text: "" }]);
    expect((await send(body)).status).toBe(200);
    expect(requests).toMatchObject([body]);
  });

  it("waits while four are in flight, and is free if it was never sent", async () => {
    const { gateway, send, requests, spent } = await gatewayTo("chat", Array(8).fill(neverAnswers));
    const sending = Array.from({ length: 8 }, () => textOf(send()));
    await vi.waitUntil(() => requests.length === 4);
    await textOf(fetch(gateway.url, { signal: AbortSignal.timeout(100) }));
    await Promise.all([gateway.close(), ...sending]);
    expect([requests.length, spent.length]).toEqual([4, 4]);
  });
});

describe("an endpoint that", () => {
  it("gives no count is charged an estimate", async () => {
    const { send, spent, requests } = await gatewayTo("chat", [{ text: "x".repeat(300), usage: null }]);
    await textOf(send({ stream: true, messages: ["y".repeat(3000)] }));
    expect(requests[0].stream_options).toEqual({ include_usage: true });
    expect(spent).toMatchObject([
      { inputTokens: expect.closeTo(1030, -2), outputTokens: 100, estimated: true },
    ]);
  });

  it("refuses is quoted without the key, and costs nothing", async () => {
    const error = { code: "invalid_api_key", message: `Wrong key ${KEY}` };
    const { gateway, send, spent } = await gatewayTo("chat", [
      { status: 401, body: { error } },
      { status: 429, body: `Slow down, ${KEY}`, headers: { "retry-after": "7" } },
      { events: [delta({ content: "A" }), { error }] },
    ]);
    const refused = await send();
    expect([refused.status, await refused.json()]).toEqual([
      401,
      { error: { ...error, message: "Wrong key [key]" } },
    ]);
    expect(gateway.failure).toMatchObject({
      passing: false,
      message: expect.stringMatching(/\[key\]". Check THE_KEY/),
    });

    const throttled = await send();
    expect([throttled.status, throttled.headers.get("retry-after")]).toEqual([429, "7"]);
    expect(await throttled.text()).toContain("Slow down, [key]");
    expect(gateway.failure.passing).toBe(true);
    expect(spent).toEqual([]);

    expect(await textOf(send())).toContain("Wrong key [key]");
  });

  it("redirects is not followed", async () => {
    const other = await startScriptedModel();
    onTestFinished(other.stop);
    const { send } = await gatewayTo("chat", [{ status: 307, headers: { location: other.baseUrl } }]);
    expect((await send()).status).toBe(502);
    expect(other.requests).toEqual([]);
  });

  it("breaks off is charged for what it sent, and may be tried again", async () => {
    const script = [{ events: [delta({ content: "x".repeat(30) })], ending: "drop" }, { text: "Whole" }];
    const { gateway, send, spent } = await gatewayTo("chat", script);
    await expect(send().then((reply) => reply.text())).rejects.toThrow();
    expect(spent).toMatchObject([{ outputTokens: 10, estimated: true }]);
    expect(gateway.failure.passing).toBe(true);
    await textOf(send());
    expect(gateway.failure).toBeNull();
  });
});
