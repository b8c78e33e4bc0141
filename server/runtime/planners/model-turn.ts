import type { ActiveRun } from "../active-run";
import type { EventData, Usage } from "../events";
import { RunFailure } from "../failure";
import { NEXT_TURN } from "../fold/conversation";
import { enforceLimits } from "../limits";
import { conversationOf, tokensOf, tokensOfRequest } from "../memory/conversation";
import { summarise, turnsToSummarise } from "../memory/summarise";
import { turnContent } from "../models/request";
import { toPayload } from "../payloads";
import { CONTEXT_FULL, type ModelReply, type RunBlobs } from "../ports";
import { type Planner, toolsOffered } from "./planner";

/** Less is not enough for a call, and would only pay for a reply that is cut off. */
const LEAST_OUTPUT_TOKENS = 64;

/** One attempt at the model's next turn, or the summary that must come before it. */
export async function takeModelTurn(run: ActiveRun, planner: Planner): Promise<void> {
  const { journal, blobs, modelCalls, liveReplies, signal } = run;
  const { state } = journal;
  const { model } = state.brief;
  if (!model) throw new Error(`The ${state.brief.planner} planner needs a model.`);
  enforceLimits(state, "maxIterations");

  const conversation = await conversationOf(state, blobs);
  const { turns } = conversation;
  const older = turnsToSummarise(state, turns);
  if (older.length > 0) return summarise(run, model, older);

  const turn = state.metrics.iterations + 1;
  const request = turnContent(conversation, toolsOffered(planner, state));
  // An endpoint that counted more than the estimate last time will do so again.
  const counted = state.lastInputTokens && state.lastInputTokens + tokensOf(turns.at(-1)?.messages ?? []);
  const outcome = await modelCalls.attempt({
    key: NEXT_TURN,
    model,
    request,
    inputTokens: Math.max(counted ?? 0, tokensOfRequest(conversation, request.tools)),
    leastOutputTokens: LEAST_OUTPUT_TOKENS,
    signal,
    liveReplies,
    canMend: ({ code }) => code === CONTEXT_FULL && state.overflow === null && turns.length > 0,
    started: (sent) => ({ type: "model.started", data: { turn, ...sent } }),
    finished: async (reply, usage) => ({
      type: "model.finished",
      data: await recordOf(turn, reply, usage, blobs),
    }),
    failed: (data) => ({ type: "model.failed", data: { turn, ...data } }),
  });
  if (outcome.kind === "gave_up") throw new RunFailure(outcome.failure);
}

async function recordOf(
  turn: number,
  reply: ModelReply,
  usage: Usage,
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
  const replay =
    reply.replay === undefined ? undefined : await toPayload(JSON.stringify(reply.replay), blobs);
  return { turn, text, calls, cutOff: reply.cutOff, usage, replay, notes: reply.notes };
}
