import type OpenAI from "openai";
import { z } from "zod";
import type { ModelMessage, ModelRequest } from "../runtime/ports";
import type { Dialect } from "./dialect";
import type { Post } from "./http";
import { bodyWriter } from "./request-body";
import { enforceable, forGrammar } from "./schemas";

const fields = z.record(z.string(), z.unknown());

const NO_REPLAY = { message: {}, calls: [] };

/** The fields that an endpoint wants back unchanged: the message's, and each call's by its position. */
const replaySchema = z
  .object({ message: fields, calls: z.array(fields) })
  .default(NO_REPLAY)
  .catch(NO_REPLAY);
export type ChatReplay = z.infer<typeof replaySchema>;

const bodyOf = bodyWriter("messages", (message) => [toWire(message)]);

/** It sets no temperature and forces no tool, since reasoning models refuse both. */
export function chatRequest(request: ModelRequest, dialect: Dialect): Post {
  const { model, messages, tools, answerSchema, maxOutputTokens } = request;
  const functions = tools.map((tool) => ({
    type: "function" as const,
    function: dialect.json === "grammar" ? { ...tool, parameters: forGrammar(tool.parameters) } : tool,
  }));
  const settings = {
    model,
    stream: true,
    ...(dialect.asksForUsage && { stream_options: { include_usage: true } }),
    ...(tools.length > 0 && { tools: functions }),
    ...(answerSchema && dialect.json !== "prompt" && { response_format: formatOf(answerSchema, dialect) }),
    ...(maxOutputTokens && { [dialect.outputLimitField]: maxOutputTokens }),
    ...reasoningOf(dialect),
  } satisfies Omit<OpenAI.ChatCompletionCreateParamsStreaming, "messages">;
  return { path: "/chat/completions", body: bodyOf(messages, settings) };
}

function formatOf(answerSchema: Record<string, unknown>, { json }: Dialect) {
  const schema = enforceable(answerSchema, json);
  if (!schema) return { type: "json_object" as const };
  return { type: "json_schema" as const, json_schema: { name: "answer", schema, strict: true } };
}

function reasoningOf({ effort, effortField, thinking }: Dialect): object {
  if (!effort) return {};
  if (thinking && effort === "none") return thinking.off;
  const level = effortField === "reasoning" ? { effort } : effort;
  return { ...thinking?.on, ...(effortField && { [effortField]: level }) };
}

function toWire(message: ModelMessage): OpenAI.ChatCompletionMessageParam {
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  if (message.role !== "assistant") return { role: message.role, content: message.text };
  const replay = replaySchema.parse(message.replay);
  // Several endpoints refuse a message that holds nothing, and others a content of null.
  if (message.calls.length === 0)
    return { ...replay.message, role: "assistant", content: message.text || "(no text)" };
  return {
    ...replay.message,
    role: "assistant",
    content: message.text,
    tool_calls: message.calls.map(({ id, tool, arguments: args }, position) => ({
      ...replay.calls[position],
      id,
      type: "function",
      function: { name: tool, arguments: args },
    })),
  };
}
