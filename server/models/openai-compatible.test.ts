import { expect, it, onTestFinished } from "vitest";
import { openAiCompatible } from "./openai-compatible";
import { startScriptedModel } from "./testing/scripted-model";

const KEY = "sk-very-secret";
const REQUEST = { model: "small", messages: [{ role: "user", text: "Hello" }], tools: [] };

async function ask(reply, endpoint = { apiKey: KEY }) {
  const model = await startScriptedModel([reply]);
  onTestFinished(model.stop);
  const provider = openAiCompatible({ baseUrl: model.baseUrl, ...endpoint });
  const outcome = await provider.complete(REQUEST, new AbortController().signal).catch((error) => error);
  return { outcome, requests: model.requests };
}
const refusal = (status, error, headers = {}) => ({ status, body: { error }, headers });

it("reads a reply's text, calls and usage", async () => {
  const { outcome, requests } = await ask({ text: "Hi", calls: [["look", { at: 1 }]] });
  expect(outcome).toEqual({
    text: "Hi",
    calls: [{ id: "scripted_1_0", tool: "look", arguments: '{"at":1}' }],
    cutOff: false,
    usage: { inputTokens: 100, outputTokens: 10 },
  });
  expect(requests[0]).toMatchObject({ model: "small", headers: { authorization: `Bearer ${KEY}` } });
});

it("sends no Authorization header without a key", async () => {
  const { requests } = await ask({ text: "Hi" }, { apiKey: undefined });
  expect(requests[0].headers).not.toHaveProperty("authorization");
});

it.each([
  [refusal(401, { message: `Incorrect API key provided: ${KEY}` }), "model_auth", null],
  [refusal(404, { message: "No such model" }), "model_not_found", null],
  [refusal(400, { message: "Tools are not supported" }), "model_rejected", null],
  [refusal(400, { code: "context_length_exceeded" }), "model_context_full", null],
  [refusal(429, { type: "insufficient_quota" }), "model_quota", null],
  [refusal(429, { code: "project_spend_limit_exceeded" }), "model_quota", null],
  [
    refusal(429, { code: "rate_limit_exceeded" }, { "retry-after": "3" }),
    "model_rate_limited",
    { afterMs: 3000 },
  ],
  [refusal(503, {}, { "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }), "model_unavailable", { afterMs: 0 }],
  [{ status: 200, body: { choices: [{ message: { refusal: "No." } }] } }, "model_refused", null],
  [{ text: "Hal", finishReason: "content_filter" }, "model_refused", null],
  [{ status: 200, body: { choices: [] } }, "model_bad_reply", { afterMs: 0 }],
  [{ drop: true }, "model_unreachable", { afterMs: 0 }],
])("classifies failure %# in one attempt, without the key", async (reply, code, retry) => {
  const { outcome, requests } = await ask(reply);
  expect(outcome).toMatchObject({ code, retry });
  expect(outcome.message).not.toContain(KEY);
  expect(requests).toHaveLength(1);
});
