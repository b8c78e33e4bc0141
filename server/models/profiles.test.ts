import { expect, it } from "vitest";
import { OUTPUT_LIMIT } from "../runtime/ports";
import { double, KEY, SCHEMA, TOOL } from "./testing/double";
import { DONE, delta, finish } from "./testing/wire";

const HI = { text: "Hi" };
const OBJECT = { type: "json_object" };
const schemaFormat = (schema) => ({
  type: "json_schema",
  json_schema: { name: "answer", strict: true, schema },
});
const STRICT = schemaFormat({ ...SCHEMA, additionalProperties: false });
const GRAMMAR = schemaFormat(SCHEMA);
const LOW = { max_tokens: 500, reasoning_effort: "low" };
const TEMPLATE = { chat_template_kwargs: { enable_thinking: true } };

async function sent(profile, request, fields = {}) {
  const { ask, requests } = await double(profile, [HI], fields);
  expect(await ask(request)).toMatchObject(HI);
  return requests[0];
}

it.each([
  ["openai", { max_completion_tokens: 500, reasoning_effort: "low", response_format: STRICT }],
  ["azure", { max_completion_tokens: 500, reasoning_effort: "low", response_format: STRICT }],
  ["deepseek", { ...LOW, thinking: { type: "enabled" }, response_format: OBJECT }],
  ["qwen", { max_tokens: 500, enable_thinking: true, response_format: OBJECT }],
  ["gemini", { ...LOW, response_format: STRICT }],
  ["anthropic", { max_tokens: 500 }],
  ["openrouter", { max_tokens: 500, reasoning: { effort: "low" }, response_format: OBJECT }],
  ["ollama", { ...LOW, response_format: GRAMMAR }],
  ["vllm", { ...LOW, ...TEMPLATE, response_format: GRAMMAR }],
  ["llamacpp", { max_tokens: 500, ...TEMPLATE, response_format: GRAMMAR }],
  ["compatible", { ...LOW, response_format: OBJECT }],
])("%s gets these fields and no others", async (profile, expected) => {
  const fields = { api: "chat", model: { reasoningEffort: "low" } };
  const request = await sent(profile, { answerSchema: SCHEMA, maxOutputTokens: 500 }, fields);
  const { model, messages, stream, stream_options, headers, url, abandoned, clientPort, ...rest } = request;
  expect(rest).toEqual(expected);
  expect([headers["api-key"], headers.authorization]).toEqual(
    profile === "azure" ? [KEY, undefined] : [undefined, `Bearer ${KEY}`],
  );
});

it.each([
  ["deepseek", { thinking: { type: "disabled" } }],
  ["qwen", { enable_thinking: false }],
  ["llamacpp", { chat_template_kwargs: { enable_thinking: false } }],
  ["ollama", { reasoning_effort: "none" }],
])("%s has its own way to turn reasoning off", async (profile, expected) => {
  expect(await sent(profile, {}, { model: { reasoningEffort: "none" } })).toMatchObject(expected);
});

it.each([
  ["azure", "/", "/openai/v1/chat/completions"],
  [
    "azure",
    "/openai/deployments/d/chat/completions?api-version=2024-10-21",
    "/openai/deployments/d/chat/completions?api-version=2024-10-21",
  ],
  ["ollama", "", "/v1/chat/completions"],
  ["compatible", "", "/chat/completions"],
  ["compatible", "/api/v3/", "/api/v3/chat/completions"],
])("%s finds the API from the path %j", async (profile, path, url) => {
  expect((await sent(profile, {}, { path })).url).toBe(url);
});

it("asks for any JSON object where a schema is not fit to be strict", async () => {
  const optional = { ...SCHEMA, required: [] };
  expect((await sent("openai", { answerSchema: optional })).text.format).toEqual(OBJECT);
  expect((await sent("openai", { answerSchema: SCHEMA })).text.format).toEqual({
    type: "json_schema",
    ...STRICT.json_schema,
  });
});

it("leaves out of a grammar what it cannot be built from", async () => {
  const object = (pattern) => ({ type: "object", properties: { pattern } });
  const list = (items) => ({ type: "array", maxItems: 5, items });
  const parameters = object(list({ type: "string", maxLength: 4000, pattern: "\\d" }));
  const { tools } = await sent("llamacpp", { tools: [{ ...TOOL, parameters }] });
  expect(tools[0].function.parameters).toEqual(object(list({ type: "string" })));
  expect(parameters.properties.pattern.items.maxLength).toBe(4000);
});

const LEAK = '<tool_call>\n{"name": "look", "arguments": {"at": 1}}\n</tool_call>';
const LOOK = { id: "", tool: "look", arguments: '{"at":1}' };
const QUOTING = '{"quote":"it printed <think>a</think> twice"}';

it.each([
  ["vllm", `<think>Maybe ${LEAK}</think>\n\nHi`, "Hi", []],
  ["vllm", "The template opened this.\n</think>\nHi", "Hi", []],
  ["vllm", QUOTING, QUOTING, []],
  ["llamacpp", `I will look.\n${LEAK}\n${LEAK}`, "I will look.", [LOOK, LOOK]],
  ["ollama", '<tool_call>{"name": "look", "arguments": {"at": "some', "", [{ ...LOOK, arguments: "{" }]],
  ["ollama", "Use a <tool_call> tag.", "Use a <tool_call> tag.", []],
  ["compatible", LEAK, LEAK, []],
])("%s reads the markup in %j", async (profile, written, text, calls) => {
  const { ask } = await double(profile, [{ text: written }]);
  expect(await ask({ tools: [TOOL] })).toMatchObject({ text, calls });
});

it("finds no call in an answer that was offered no tools, and no answer in a thought that is cut off", async () => {
  const { ask } = await double("vllm", [{ text: LEAK }, { text: "<think>Hmm", finishReason: "length" }]);
  expect(await ask()).toMatchObject({ text: LEAK, calls: [] });
  expect(await ask()).toMatchObject({ code: OUTPUT_LIMIT });
});

it("returns reasoning under the name that it came with, and each signed block whole", async () => {
  const piece = (fields) =>
    delta({ reasoning: fields.text, reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }] });
  const encrypted = { type: "reasoning.encrypted", index: 0, data: "gAAA" };
  const pieces = [piece({ text: "Let " }), piece({ text: "me." }), piece({ signature: "c2ln" })];
  const events = [...pieces, delta({ reasoning_details: [encrypted], content: "Hi" }), finish(), DONE];
  const { ask, requests } = await double("openrouter", [{ events }, HI]);
  await ask({ messages: [{ role: "assistant", ...(await ask()) }] });
  const block = { type: "reasoning.text", index: 0, text: "Let me.", signature: "c2ln" };
  expect(requests[1].messages).toEqual([
    { role: "assistant", content: "Hi", reasoning: "Let me.", reasoning_details: [block, encrypted] },
  ]);
});
