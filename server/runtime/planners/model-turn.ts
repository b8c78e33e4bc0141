import { setTimeout as sleep } from "node:timers/promises";
import type { ActiveRun } from "../active-run";
import type { EventData } from "../events";
import { RunFailure } from "../failure";
import type { Journal } from "../journal";
import { toPayload } from "../payloads";
import { ModelError, type ModelReply, type ModelRequest, type RunBlobs } from "../ports";
import { conversationOf } from "./conversation";

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
const BYTES_PER_TOKEN = 3;

/** One attempt at the model's next turn. A failure that may pass is journaled with when to try again. */
export async function takeModelTurn({ journal, blobs, providers, signal }: ActiveRun): Promise<void> {
  const { brief, metrics, backoff } = journal.state;
  const provider = brief.model && providers.get(brief.model.provider);
  if (!brief.model || provider?.hostname !== brief.model.hostname) {
    throw new RunFailure({
      code: "model_not_configured",
      message: `This run began with a model at ${brief.model?.hostname}, which is not configured now. Start a new run.`,
    });
  }
  if (backoff) {
    await journal.commit();
    await sleep(Math.max(0, backoff.until - Date.now()), undefined, { signal });
  }

  const turn = metrics.iterations + 1;
  const request = {
    model: brief.model.name,
    messages: await conversationOf(journal.state, blobs),
    tools: brief.tools,
  };
  journal.add({ type: "model.started", data: { turn } });
  await journal.commit();
  try {
    const reply = await provider.complete(request, signal);
    journal.add({ type: "model.finished", data: await recordOf(turn, request, reply, blobs) });
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ModelError)) throw error;
    recordFailure(journal, turn, error);
  }
}

async function recordOf(
  turn: number,
  request: ModelRequest,
  reply: ModelReply,
  blobs: RunBlobs,
): Promise<EventData<"model.finished">> {
  const calls = await Promise.all(
    reply.calls.map(async (call, index) => ({
      key: `call_${turn}_${index + 1}`,
      id: call.id,
      tool: call.tool,
      arguments: await toPayload(call.arguments, blobs),
      ...(reply.cutOff && index === reply.calls.length - 1 && { cutOff: true as const }),
    })),
  );
  // An endpoint that reports no usage must not escape the token limit.
  const usage = reply.usage ?? {
    inputTokens: estimateTokens(request),
    outputTokens: estimateTokens([reply.text, reply.calls]),
  };
  const text = await toPayload(reply.text, blobs);
  return { turn, text, calls, cutOff: reply.cutOff, usage: { ...usage, estimated: !reply.usage } };
}

function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

function recordFailure(journal: Journal, turn: number, { code, message, retry }: ModelError): void {
  const { brief, metrics, backoff } = journal.state;
  const record = (retryInMs: number | null) =>
    journal.add({ type: "model.failed", data: { turn, error: { code, message }, retryInMs } });
  const giveUp = (why = "") => {
    record(null);
    return new RunFailure({ code, message: `${message} ${why}`.trim() });
  };
  if (!retry) throw giveUp();
  if (metrics.retries >= brief.limits.maxRetries) {
    throw giveUp(`The run has used its ${brief.limits.maxRetries} retries (maxRetries).`);
  }
  if (retry.afterMs > brief.limits.timeoutMs - metrics.durationMs) {
    throw giveUp(`It asks for a wait of ${Math.ceil(retry.afterMs / 1000)} s, longer than the run has left.`);
  }
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (backoff?.failures ?? 0), LONGEST_BACKOFF_MS);
  record(Math.ceil(Math.max(retry.afterMs, backoffMs)));
}
