import { setTimeout as sleep } from "node:timers/promises";
import type { ActiveRun } from "../active-run";
import type { EventData } from "../events";
import { modelOf, retryAfter, usageOf } from "../model-calls";
import { toPayload } from "../payloads";
import { ModelError, type ModelReply, type ModelRequest, type RunBlobs } from "../ports";
import { conversationOf } from "./conversation";

/** One attempt at the model's next turn. A failure that may pass is journaled with when to try again. */
export async function takeModelTurn(run: ActiveRun): Promise<void> {
  const { journal, blobs, signal } = run;
  const { brief, metrics, backoff } = journal.state;
  const { name, provider } = modelOf(run);
  if (backoff) {
    await journal.commit();
    await sleep(Math.max(0, backoff.until - Date.now()), undefined, { signal });
  }

  const turn = metrics.iterations + 1;
  const request = { model: name, messages: await conversationOf(journal.state, blobs), tools: brief.tools };
  journal.add({ type: "model.started", data: { turn } });
  await journal.commit();
  try {
    const reply = await provider.complete(request, signal);
    journal.add({ type: "model.finished", data: await recordOf(turn, request, reply, blobs) });
  } catch (thrown) {
    signal.throwIfAborted();
    if (!(thrown instanceof ModelError)) throw thrown;
    const { error, retryInMs, giveUp } = retryAfter(thrown, backoff?.failures ?? 0, journal.state);
    journal.add({ type: "model.failed", data: { turn, error, retryInMs } });
    if (giveUp) throw giveUp;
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
  const text = await toPayload(reply.text, blobs);
  return { turn, text, calls, cutOff: reply.cutOff, usage: usageOf(request, reply) };
}
