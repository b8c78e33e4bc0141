import { expect, it } from "vitest";
import { CONTEXT_FULL } from "../runtime/ports";
import { double, refusal, strictly } from "./testing/double";

const HI = { text: "Hi" };
const CAP = { maxOutputTokens: 16_384 };
const overflow = (cap) =>
  `This model's maximum context length is 6048 tokens (568 in the messages, ${cap} in the completion).`;

it.each([
  [
    400,
    (cap) => `max_tokens is too large: ${cap}. This model supports at most 4096 completion tokens.`,
    4096,
  ],
  [400, () => "Invalid max_tokens value, the valid range of max_tokens is [1, 4096]", 4096],
  [429, () => "Request too large for m on tokens per min (TPM): Limit 6000.", 4096],
  [400, overflow, 16_384],
  [402, () => "This request requires more credits, or fewer max_tokens.", 16_384],
])("lowers a cap that is refused, and remembers only the model's own %#", async (status, say, next) => {
  const refuse = ({ max_tokens: cap }) => cap > 5000 && refusal(status, { message: say(cap) });
  const { ask, requests } = await double("compatible", strictly(refuse, [HI, HI]));
  expect(await ask(CAP)).toMatchObject(HI);
  await ask(CAP);
  expect(requests.slice(0, 4).map((request) => request.max_tokens)).toEqual([16_384, 8192, 4096, next]);
});

it("blames the request when even a short reply does not fit beside it", async () => {
  const refuse = ({ max_tokens: cap }) => refusal(400, { message: overflow(cap) });
  const { ask, requests } = await double("vllm", strictly(refuse, []));
  expect((await ask(CAP)).code).toBe(CONTEXT_FULL);
  expect(requests).toHaveLength(5);
});

it("puts the cap in the older field for an endpoint that lacks the newer", async () => {
  const message = "Unrecognized request argument supplied: max_completion_tokens";
  const refuse = (request) => request.max_completion_tokens && refusal(400, { message });
  const { ask, requests } = await double("azure", strictly(refuse, [HI]));
  expect(await ask(CAP)).toMatchObject(HI);
  expect(requests[1].max_tokens).toBe(16_384);
});

it("charges what the Responses API streamed before it broke off", async () => {
  const events = [{ type: "response.output_text.delta", delta: "abc".repeat(70) }];
  const { advance, state } = (await double("openai", [{ events }])).run({ limits: { maxRetries: 0 } });
  await advance();
  expect(state().metrics.outputTokens).toBe(70);
});
