import OpenAI from "openai";
import { z } from "zod";
import { ModelError, type ModelMessage, type ModelProvider, type ModelReply } from "../runtime/ports";
import { classifyError, type Endpoint } from "./errors";

// Node's fetch gives up on response headers after five minutes; stop just short, with our own message.
const REQUEST_TIMEOUT_MS = 290_000;

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    tool_calls: z
      .array(
        z.object({
          id: z.string().nullish(),
          function: z.object({ name: z.string(), arguments: z.string().nullish() }),
        }),
      )
      .nullish(),
  }),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z
    .object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) })
    .nullish()
    .catch(null),
});

/** Chat Completions, with OpenAI's meanings of errors. */
export function openAiCompatible(endpoint: Endpoint): ModelProvider {
  const client = new OpenAI({
    baseURL: endpoint.baseUrl,
    // The package insists on a key; a server that needs none is sent no header.
    apiKey: endpoint.apiKey ?? "none",
    defaultHeaders: endpoint.apiKey ? {} : { Authorization: null },
    // Or the package would send the environment's OpenAI account ids to any host.
    organization: null,
    project: null,
    maxRetries: 0,
    timeout: REQUEST_TIMEOUT_MS,
    logLevel: "off",
  });
  return {
    hostname: new URL(endpoint.baseUrl).hostname,
    async complete({ model, messages, tools, answerSchema: json }, signal) {
      const body = await client.chat.completions
        .create(
          {
            model,
            messages: messages.map(toWire),
            ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
            // Unlike `json_schema`, nearly every endpoint takes this. The answer is checked here either way.
            ...(json && { response_format: { type: "json_object" } }),
          },
          // A signal of its own, as the package never removes the listener that it adds.
          { signal: AbortSignal.any([signal]) },
        )
        .catch((error: unknown) => {
          throw classifyError(error, endpoint);
        });
      return toReply(body, endpoint);
    },
  };
}

function toWire(message: ModelMessage): OpenAI.ChatCompletionMessageParam {
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  if (message.role !== "assistant" || message.calls.length === 0)
    return { role: message.role, content: message.text };
  return {
    role: "assistant",
    content: message.text,
    tool_calls: message.calls.map(({ id, tool, arguments: args }) => ({
      id,
      type: "function",
      function: { name: tool, arguments: args },
    })),
  };
}

function toReply(body: unknown, { baseUrl }: Endpoint): ModelReply {
  const parsed = completionSchema.safeParse(body);
  if (!parsed.success) {
    throw new ModelError(
      "model_bad_reply",
      `${new URL(baseUrl).host} did not answer with a chat completion. Check that OPENAI_BASE_URL is the API's root, which usually ends in /v1.`,
      { afterMs: 0 },
    );
  }
  const { choices, usage } = parsed.data;
  const [{ message, finish_reason: finishReason }] = choices;
  if (message.refusal || finishReason === "content_filter") {
    throw new ModelError(
      "model_refused",
      `The model refused: ${message.refusal || "its content filter stopped the reply."}`,
      null,
    );
  }
  return {
    text: message.content ?? "",
    calls: (message.tool_calls ?? []).map((call) => ({
      id: call.id ?? "",
      tool: call.function.name,
      arguments: call.function.arguments ?? "",
    })),
    cutOff: finishReason === "length",
    usage: usage
      ? {
          inputTokens: usage.prompt_tokens,
          cachedTokens: 0,
          outputTokens: usage.completion_tokens,
          reasoningTokens: 0,
        }
      : null,
  };
}
