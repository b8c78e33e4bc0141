import { openAiCompatible } from "@/server/models/openai-compatible";
import type { ScriptedReply } from "@/server/models/testing/scripted-model";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { estimateTokens } from "@/server/runtime/contract";
import { BIKE_TOPICS, carefulAnswer } from "./careful-answer";

export * from "./careful-answer";

/** Sends an answer, and reports usage by size. */
export function replyWith(request, answer: unknown): ScriptedReply {
  const text = JSON.stringify(answer);
  const sent = request.messages.map(({ content }) => content).join("");
  return { text, usage: { prompt_tokens: estimateTokens(sent), completion_tokens: estimateTokens(text) } };
}

/** A model that answers every question of FeedbackLens's tools well. */
export const carefulModel = (request, topics = BIKE_TOPICS) =>
  replyWith(request, carefulAnswer(request, topics));

/** A scripted server that answers every request with `reply`, and the `provider` that reaches it. */
export async function serveModel(
  reply: (request: any) => ScriptedReply | Promise<ScriptedReply> = carefulModel,
) {
  const server = await startScriptedModel();
  const step = (request) => {
    server.script.push(step);
    return reply(request);
  };
  server.script.push(step);
  const provider = openAiCompatible({ baseUrl: server.baseUrl, apiKey: undefined });
  return { ...server, provider };
}
