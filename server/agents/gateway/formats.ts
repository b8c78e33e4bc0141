// What the gateway must know of each API: which request is a model call, and what its reply cost.
import { z } from "zod";
import type { Post } from "../../models/http";
import { usageSchema } from "../../models/usage";
import { writtenIn } from "../../models/written";
import type { Tokens } from "../../runtime/shapes";

export const modelApiSchema = z.enum(["responses", "chat", "gemini", "anthropic"]);
export type ModelApi = z.infer<typeof modelApiSchema>;

export type Json = Record<string, unknown>;

export const isJson = (value: unknown): value is Json => typeof value === "object" && value !== null;
export const fieldsOf = (value: unknown): Json => (isJson(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (value == null ? [] : [value].flat());

export interface Format {
  /** Matches the path of a model call. */
  path: RegExp;
  /** The API's root on a host that is given bare, and the header for the key, where they are not OpenAI's. */
  own?: { root: string; keyHeader: string };
  /** The same call, to this model. Nothing of the agent's own address is passed on. */
  call(path: string, body: Json, model: string): Pick<Post, "path" | "query"> & { body: Json };
  /** Whether the agent runs this tool itself. Any other would work at the provider, outside the sandbox. */
  isAgentsTool(tool: Json): boolean;
  /** The counts in one event, or in a whole reply. Later ones replace earlier ones. */
  counts(event: Json): unknown;
  tokens(counts: Json): Tokens | null;
  written(event: Json): string;
  /** `ending` tells an agent that the reply is whole, though its counts may follow. Nothing follows `last`. */
  stage(event: Json): "ending" | "last" | null;
}

const count = z.int().min(0).catch(0);
const orNull = (tokens: Tokens) => (Object.values(tokens).some(Boolean) ? tokens : null);

const geminiUsageSchema = z
  .object({
    promptTokenCount: count,
    cachedContentTokenCount: count,
    candidatesTokenCount: count,
    thoughtsTokenCount: count,
  })
  .transform((usage) => {
    const cachedTokens = Math.min(usage.cachedContentTokenCount, usage.promptTokenCount);
    return orNull({
      inputTokens: usage.promptTokenCount - cachedTokens,
      cachedTokens,
      outputTokens: usage.candidatesTokenCount,
      reasoningTokens: usage.thoughtsTokenCount,
    });
  });

const anthropicUsageSchema = z
  .object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  })
  .transform((usage) =>
    orNull({
      inputTokens: usage.input_tokens + usage.cache_creation_input_tokens,
      cachedTokens: usage.cache_read_input_tokens,
      outputTokens: usage.output_tokens,
      reasoningTokens: 0,
    }),
  );

const textOf = (values: unknown[]) =>
  values.map((each) => (typeof each === "string" ? each : (JSON.stringify(each) ?? ""))).join("");
const candidatesOf = (event: Json) => listOf(event.candidates).map(fieldsOf);

function isOpenAiAgentsTool({ type, tools, execution }: Json): boolean {
  if (type === "namespace") return listOf(tools).map(fieldsOf).every(isOpenAiAgentsTool);
  if (type === "tool_search") return execution === "client";
  return ["function", "custom", "local_shell", "apply_patch"].includes(String(type));
}

export const FORMATS: Record<ModelApi, Format> = {
  responses: {
    path: /^(\/v1)?\/responses$/,
    call: (_path, body, model) => ({ path: "/responses", body: { ...body, model } }),
    isAgentsTool: isOpenAiAgentsTool,
    counts: (event) => fieldsOf(event.response).usage ?? event.usage,
    tokens: (counts) => usageSchema.parse(counts),
    written: (event) => (event.output ? textOf([event.output]) : writtenIn(event)),
    stage: ({ type }) => (/^response\.(completed|incomplete|failed)$/.test(String(type)) ? "last" : null),
  },
  chat: {
    path: /^(\/v1)?\/chat\/completions$/,
    call: (_path, body, model) => ({
      path: "/chat/completions",
      body: { ...body, model, ...(body.stream === true && { stream_options: { include_usage: true } }) },
    }),
    isAgentsTool: isOpenAiAgentsTool,
    counts: (event) => event.usage,
    tokens: (counts) => usageSchema.parse(counts),
    written: writtenIn,
    stage: ({ choices }) => (listOf(choices).some((each) => fieldsOf(each).finish_reason) ? "ending" : null),
  },
  gemini: {
    path: /^(\/v1\w*)?\/models\/[^/]+:(streamG|g)enerateContent$/,
    own: { root: "/v1beta", keyHeader: "x-goog-api-key" },
    call(path, body, model) {
      const name = `/models/${encodeURIComponent(model)}`;
      return path.endsWith(":generateContent")
        ? { path: `${name}:generateContent`, body }
        : { path: `${name}:streamGenerateContent`, query: "alt=sse", body };
    },
    isAgentsTool: (tool) => Object.keys(tool).every((kind) => /^function_?declarations$/i.test(kind)),
    counts: (event) => event.usageMetadata,
    tokens: (counts) => geminiUsageSchema.parse(counts),
    written: (event) =>
      textOf(
        candidatesOf(event)
          .flatMap(({ content }) => listOf(fieldsOf(content).parts).map(fieldsOf))
          .map((part) => part.text ?? part.functionCall),
      ),
    stage: (event) => (candidatesOf(event).some((each) => each.finishReason) ? "ending" : null),
  },
  anthropic: {
    path: /^(\/v1)?\/messages$/,
    own: { root: "/v1", keyHeader: "x-api-key" },
    call: (_path, body, model) => ({ path: "/messages", body: { ...body, model } }),
    isAgentsTool: ({ type }) => /^(custom|(bash|text_editor)_\d+)$/.test(String(type ?? "custom")),
    counts: (event) => fieldsOf(event.message).usage ?? event.usage,
    tokens: (counts) => anthropicUsageSchema.parse(counts),
    written({ content, delta }) {
      const { text, thinking, partial_json } = fieldsOf(delta);
      return textOf([content, text, thinking, partial_json]);
    },
    stage: ({ type }) => (type === "message_stop" ? "last" : type === "message_delta" ? "ending" : null),
  },
};
