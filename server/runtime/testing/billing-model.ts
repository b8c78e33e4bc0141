// A model that plays random replies on a fake clock, and keeps its own account of what it billed.
import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens } from "../contract";
import { tokensOf } from "../memory/conversation";
import { ModelError } from "../ports";

export const PRICES = { input: 2, output: 8 };

/** `next` gives the reply to a request, and `worker` whoever is asking. Input is billed at `inputRate` times its estimate. */
export function billingModel({ inputRate, next, worker }) {
  const ledger = [];
  async function complete(request, signal, onOutput) {
    const { output, error, takesMs, ...answer } = next(request);
    const { messages, tools, answerSchema, maxOutputTokens = output } = request;
    const estimate = answerSchema
      ? estimateTokens(messages.map(({ text }) => text).join(""))
      : tokensOf({ messages, tools });
    const isServed = !error || error.midStream;
    const inputTokens = isServed ? Math.floor(estimate * inputRate) : 0;
    const outputTokens = isServed ? Math.min(output, maxOutputTokens) : 0;
    const bill = {
      request,
      worker: worker(),
      inputTokens,
      outputTokens,
      excessInput: Math.max(0, inputTokens - estimate),
      isReported: false,
      startedAt: Date.now(),
      endedAt: Number.POSITIVE_INFINITY,
      retryAfterMs: 0,
    };
    ledger.push(bill);
    if (isServed) onOutput("abc".repeat(outputTokens));
    await sleep(takesMs, undefined, { signal });
    bill.endedAt = Date.now();
    bill.retryAfterMs = error?.retry?.afterMs ?? 0;
    if (error) throw new ModelError(error.code, "It failed.", error.retry ?? null);
    bill.isReported = true;
    const usage = { inputTokens, cachedTokens: 0, outputTokens, reasoningTokens: 0 };
    return { ...answer, cutOff: answer.cutOff || outputTokens < output, usage };
  }
  return { provider: { complete }, ledger };
}
