import { setImmediate, setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { CONTEXT_FULL, OUTPUT_LIMIT, REFUSED } from "../runtime/ports";
import { double, KEY, refusal, strictly, TOOL } from "./testing/double";
import { neverAnswers } from "./testing/scripted-model";
import { callPiece, DONE, delta, finish, responseEvents, usageChunk } from "./testing/wire";

const HI = { text: "Hi" };
const SOON = { afterMs: 0 };

it("keeps its connection when a stream's end comes after its last event", async () => {
  const reply = { events: [delta({ content: "Hi" }), finish("stop"), DONE], ending: "late" };
  const { ask, requests } = await double("compatible", [reply, reply]);
  for (const _ of [1, 2]) expect(await ask().finally(() => setTimeout(200))).toMatchObject(HI);
  expect(requests[1].clientPort).toBe(requests[0].clientPort);
});

describe.each(["chat", "responses"])("over the %s API", (api) => {
  it.each([false, true])("reads text, calls and usage, streamed or (%s) whole", async (whole) => {
    const { ask } = await double("compatible", [{ ...HI, calls: [["look", { at: 1 }]], whole }], { api });
    expect(await ask()).toEqual({
      text: "Hi",
      calls: [{ id: "scripted_1_0", tool: "look", arguments: '{"at":1}' }],
      cutOff: false,
      usage: { inputTokens: 100, cachedTokens: 0, outputTokens: 10, reasoningTokens: 0 },
    });
  });

  it("takes a reply that is cut off and has no usage", async () => {
    const { ask } = await double("compatible", [{ ...HI, usage: null, finishReason: "length" }], { api });
    expect(await ask()).toMatchObject({ ...HI, usage: null, cutOff: true });
  });

  it.each([
    [refusal(401, { message: `Incorrect API key provided: ${KEY}` }), "model_auth", null, "P_KEY"],
    [
      { status: 400, body: [{ error: { message: "Please pass a valid API key" } }] },
      "model_auth",
      null,
      "P_KEY",
    ],
    [refusal(404, "model 'm' not found"), "model_not_found", null, "providers.p.models"],
    [{ status: 307, headers: { location: "/elsewhere" } }, "model_not_found", null, "providers.p.baseUrl"],
    [refusal(400, { message: "max_tokens is too large" }), "model_rejected", null, "m.maxOutputTokens"],
    [refusal(500, { message: "tools param requires --jinja flag" }), "model_rejected", null, "call tools"],
    [refusal(400, { code: "context_length_exceeded" }), CONTEXT_FULL, null, "m.contextTokens"],
    [refusal(500, { type: "exceed_context_size_error" }), CONTEXT_FULL, null, "m.contextTokens"],
    [refusal(402, { message: "Insufficient Balance" }), "model_quota", null, "billing"],
    [refusal(429, { code: "project_spend_limit_exceeded" }), "model_quota", null, "billing"],
    [
      refusal(429, {}, { "retry-after-ms": "20", "retry-after": "3" }),
      "model_rate_limited",
      { afterMs: 20 },
      "",
    ],
    [
      refusal(429, { code: 429, details: [{}, { retryDelay: "23s" }] }),
      "model_rate_limited",
      { afterMs: 23_000 },
      "",
    ],
    [refusal(503, {}, { "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }), "model_unavailable", SOON, ""],
    [{ status: 502, body: `<h1>Bad\0gateway</h1> ${KEY}` }, "model_unavailable", SOON, "Bad gateway"],
    [{ events: [{ type: "error", code: "server_error", message: KEY }] }, "model_unavailable", SOON, "[key]"],
    [{ text: "Hal", finishReason: "content_filter" }, REFUSED, null, "another model"],
    [{ status: 200, body: "<html>Welcome</html>" }, "model_bad_reply", SOON, "providers.p.baseUrl"],
    [{ status: 200, body: { choices: [] } }, "model_bad_reply", SOON, "providers.p.baseUrl"],
    [{ drop: true }, "model_unreachable", SOON, "providers.p.baseUrl"],
  ])(
    "judges failure %# in one request, says what to fix, and hides the key",
    async (reply, code, retry, advice) => {
      const { ask, requests } = await double("compatible", [reply], { api });
      const error = await ask();
      expect(error).toMatchObject({ code, retry, message: expect.stringContaining(advice) });
      expect(error.message).not.toContain(KEY);
      expect(requests).toHaveLength(1);
    },
  );

  it("keeps its connection after a whole reply and after a refusal", async () => {
    const { ask, requests } = await double("compatible", [{ ...HI, whole: true }, refusal(500, {}), HI], {
      api,
    });
    for (let count = 0; count < 3; count += 1) await ask().then(() => setImmediate());
    expect(requests.map(({ clientPort }) => clientPort)).toEqual(Array(3).fill(requests[0].clientPort));
  });

  it("sends a conversation whole as it grows, is repeated, changes and shrinks", async () => {
    const said = ["Één", "two", "三"].map((text) => ({ role: "user", text }));
    const [one, two, three] = said;
    const conversations = [[one], [one, two], [one, two], said, [one, three], [one]];
    const { ask, requests } = await double("compatible", Array(conversations.length).fill(HI), { api });
    for (const messages of conversations) await ask({ messages });
    expect(requests.map(({ messages, input = messages }) => input.map(({ content }) => content))).toEqual(
      conversations.map((messages) => messages.map(({ text }) => text)),
    );
  });

  it("hangs up when it is told to stop", async () => {
    const { ask, requests } = await double("compatible", [neverAnswers], { api });
    const stop = new AbortController();
    const asking = ask({}, stop.signal);
    await vi.waitUntil(() => requests.length > 0, 30_000);
    stop.abort(new Error("Cancelled"));
    expect(await asking).toBe(stop.signal.reason);
    await vi.waitUntil(() => requests[0].abandoned, 30_000);
  });
});

it("sends nothing from the environment that its own settings do not name", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"])
    vi.stubEnv(name, KEY);
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", `x-gateway: ${KEY}`);
  const { ask, requests } = await double("ollama", [HI], { apiKeyEnv: undefined });
  await ask();
  expect(requests[0].headers).not.toHaveProperty("authorization");
  expect(JSON.stringify(requests)).not.toContain(KEY);
});

it("sends nothing at all while its key is missing", async () => {
  const { ask, requests } = await double("openai", [HI], { env: {} });
  expect(await ask()).toMatchObject({ retry: null, message: expect.stringContaining("Set P_KEY") });
  expect(requests).toEqual([]);
});

function* forEver(event) {
  for (;;) yield event;
}

it.each([
  ["text", delta({ content: "la".repeat(2 ** 19) })],
  ["one line", "la".repeat(2 ** 19)],
  ["calls", callPiece({ function: { name: "look", arguments: "{}" } })],
])("stops a stream of %s that never ends", async (_, event) => {
  const { ask } = await double("compatible", [{ events: forEver(event) }]);
  expect(await ask()).toMatchObject({ code: OUTPUT_LIMIT, retry: null });
});

it("reads a refusal from its own field", async () => {
  const { ask } = await double("compatible", [{ events: [delta({ refusal: "No." }), finish(), DONE] }]);
  expect(await ask()).toMatchObject({ code: REFUSED, message: expect.stringContaining("No.") });
});

it("stops asking for usage where that is refused", async () => {
  const refuse = (request) =>
    request.stream_options && { status: 422, body: { detail: [{ loc: ["stream_options"] }] } };
  const { ask } = await double("compatible", strictly(refuse, [HI]));
  expect(await ask()).toMatchObject({ ...HI, usage: null });
});

it.each([
  [
    { prompt_tokens_details: { cached_tokens: 80 }, completion_tokens_details: { reasoning_tokens: 6 } },
    [20, 80, 4, 6],
  ],
  [{ prompt_cache_hit_tokens: 64, prompt_tokens_details: null }, [36, 64, 10, 0]],
  [{ total_tokens: 150 }, [100, 0, 10, 40]],
  [{ total_tokens: 150, completion_tokens_details: { reasoning_tokens: 40 } }, [100, 0, 10, 40]],
])("counts no token twice in %j", async (more, counts) => {
  const usage = usageChunk({ prompt_tokens: 100, completion_tokens: 10, ...more });
  const { ask } = await double("compatible", [{ events: [delta({ content: "Hi" }), finish(), usage, DONE] }]);
  expect(Object.values((await ask()).usage)).toEqual(counts);
});

it("puts calls together however their pieces are cut and interleaved", async () => {
  const { ask, script } = await double("compatible", []);
  const call = fc.record({
    args: fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })),
    size: fc.integer({ min: 3, max: 30 }),
  });
  const property = fc.asyncProperty(
    fc.array(call, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    async (calls, repeatsId) => {
      const expected = calls.map(({ args }, index) => ({
        id: `c${index}`,
        tool: "look",
        arguments: JSON.stringify(args),
      }));
      const pieces = expected.flatMap(({ id, arguments: text }, index) =>
        text.match(new RegExp(`.{1,${calls[index].size}}`, "gs")).map((part, order) => ({
          order,
          index,
          id: order === 0 || repeatsId ? id : undefined,
          function: { name: order === 0 ? "look" : undefined, arguments: part },
        })),
      );
      script.push({
        events: [...pieces.sort((a, b) => a.order - b.order).map(callPiece), finish("tool_calls"), DONE],
      });
      expect((await ask()).calls).toEqual(expected);
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

describe("the Responses API", () => {
  const reasoning = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "gAAA" };
  const message = {
    type: "message",
    id: "msg_1",
    role: "assistant",
    phase: "commentary",
    content: [{ type: "output_text", text: "Looking." }],
  };
  const call = { type: "function_call", id: "fc_1", call_id: "theirs", name: "look", arguments: "{'at':1}" };

  async function inputAfter(output) {
    const events = responseEvents({ status: "completed", output });
    const { ask, requests } = await double("openai", [{ events }, HI]);
    const { text, replay } = await ask({ tools: [TOOL] });
    const calls = [{ id: "ours", tool: "look", arguments: '{"at":1}' }];
    const turn = { role: "assistant", text, calls, replay: replay && JSON.parse(JSON.stringify(replay)) };
    await ask({ messages: [turn, { role: "tool", callId: "ours", text: "Seen" }] });
    expect(requests[0]).toMatchObject({
      store: false,
      include: ["reasoning.encrypted_content"],
      tools: [{ name: "look", strict: false }],
    });
    return requests[1].input;
  }
  const mended = { type: "function_call", call_id: "ours", name: "look", arguments: '{"at":1}' };
  const result = { type: "function_call_output", call_id: "ours", output: "Seen" };

  it("stores nothing, and replays encrypted reasoning in its place", async () => {
    expect(await inputAfter([reasoning, message, call])).toEqual([
      reasoning,
      message,
      { ...mended, id: "fc_1" },
      result,
    ]);
  });

  it("refers to no item that the endpoint would have to look up", async () => {
    const input = await inputAfter([{ ...reasoning, encrypted_content: null }, message, call]);
    expect(input).toEqual([{ role: "assistant", content: "Looking." }, mended, result]);
  });

  it("stops asking for encrypted reasoning from a model that has none", async () => {
    const refuse = ({ include }) =>
      include && refusal(400, { message: "Encrypted content is not supported with this model." });
    expect(await (await double("openai", strictly(refuse, [HI]))).ask()).toMatchObject(HI);
  });

  it("judges a failed response by its code", async () => {
    const events = responseEvents({
      status: "failed",
      output: [],
      error: { code: "invalid_prompt", message: "No." },
    });
    expect(await (await double("openai", [{ events }])).ask()).toMatchObject({
      code: "model_rejected",
      retry: null,
    });
  });
});
