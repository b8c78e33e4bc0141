import type OpenAI from "openai";
import { z } from "zod";
import type { ModelMessage, ModelReply, ModelRequest } from "../runtime/ports";
import type { Dialect } from "./dialect";
import { BadReply, Fault } from "./fault";
import type { Post } from "./http";
import { DONE } from "./reply-events";
import { bodyWriter } from "./request-body";
import { enforceable } from "./schemas";
import { usageSchema } from "./usage";

const text = z.string().nullish();
const id = z.string().optional();

const reasoningSchema = z.object({
  type: z.literal("reasoning"),
  id,
  summary: z.array(z.unknown()).catch([]),
  content: z.array(z.unknown()).optional().catch(undefined),
  encrypted_content: text,
});
const messageSchema = z.looseObject({
  type: z.literal("message"),
  phase: text,
  content: z.array(z.looseObject({ text, refusal: text })),
});
const callPlaceSchema = z.object({ type: z.literal("function_call"), id });
const callSchema = callPlaceSchema.extend({ call_id: text, name: z.string(), arguments: text });

/** A reply's items in their order. A call keeps only its place, as the runtime may mend it. */
const replaySchema = z.object({
  items: z.array(z.discriminatedUnion("type", [reasoningSchema, messageSchema, callPlaceSchema])),
});
type Items = z.infer<typeof replaySchema>["items"];

const KNOWN_ITEMS = new Set(["reasoning", "message", "function_call"]);
const outputSchema = z
  .array(z.looseObject({ type: z.string() }))
  .transform((items): unknown[] => items.filter(({ type }) => KNOWN_ITEMS.has(type)))
  .pipe(z.array(z.discriminatedUnion("type", [reasoningSchema, messageSchema, callSchema])));

const responseSchema = z.object({
  status: text,
  output: z.array(z.unknown()).nullish(),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: text }).nullish(),
  usage: usageSchema,
});
const eventSchema = z.object({
  type: z.string(),
  item: z.unknown().optional(),
  response: z.unknown().optional(),
});

const bodyOf = bodyWriter("input", toItems);

/** Nothing is stored at the endpoint: the journal is the only record, so reasoning comes back encrypted. */
export function responsesRequest(request: ModelRequest, dialect: Dialect): Post {
  const { model, messages, tools, answerSchema, maxOutputTokens } = request;
  const schema = answerSchema && enforceable(answerSchema, dialect.json);
  const format = schema
    ? ({ type: "json_schema", name: "answer", schema, strict: true } as const)
    : ({ type: "json_object" } as const);
  const settings = {
    model,
    stream: true,
    store: false,
    max_output_tokens: maxOutputTokens,
    ...(dialect.asksForEncryptedReasoning && { include: ["reasoning.encrypted_content"] }),
    // Strict is the default here, and would make every optional argument a required one.
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
    ...(answerSchema && dialect.json !== "prompt" && { text: { format } }),
    ...(dialect.effort && { reasoning: { effort: dialect.effort } }),
  } satisfies OpenAI.Responses.ResponseCreateParamsStreaming;
  return { path: "/responses", body: bodyOf(messages, settings) };
}

function toItems(message: ModelMessage): object[] {
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  if (message.role !== "assistant") return [{ role: message.role, content: message.text }];
  const calls = message.calls.map(({ id, tool, arguments: args }) => ({
    type: "function_call",
    call_id: id,
    name: tool,
    arguments: args,
  }));
  const items = replaySchema.safeParse(message.replay).data?.items;
  if (items && textOf(items) === message.text)
    return items.map((item) => (item.type === "function_call" ? { ...item, ...calls.shift() } : item));
  return [...(message.text ? [{ role: "assistant", content: message.text }] : []), ...calls];
}

export async function responsesReply(events: AsyncIterable<unknown>): Promise<ModelReply> {
  const finished: unknown[] = [];
  for await (const event of events) {
    if (event === DONE) break;
    const { data } = eventSchema.safeParse(event);
    // A server that does not stream sends the response itself.
    if (!data) return replyOf(event, finished);
    if (data.type === "response.output_item.done") finished.push(data.item);
    if (/^response\.(completed|incomplete|failed)$/.test(data.type)) return replyOf(data.response, finished);
  }
  throw new BadReply("broken");
}

function replyOf(body: unknown, streamed: unknown[]): ModelReply {
  const response = responseSchema.safeParse(body).data;
  if (response?.error) throw new Fault(response.error);
  const items = outputSchema.safeParse(response?.output?.length ? response.output : streamed).data;
  if (!response || !items || !(response.status || response.output)) throw new BadReply("unreadable");
  const { usage } = response;
  const status = response.status ?? "completed";
  if (status !== "completed" && status !== "incomplete") throw new BadReply("broken", "", usage);

  const refusal = partsOf(items).find((part) => part.refusal)?.refusal;
  if (refusal || response.incomplete_details?.reason === "content_filter")
    throw new BadReply("refused", refusal ?? "its content filter stopped the reply", usage);
  const calls = items
    .filter((item) => item.type === "function_call")
    .map((call) => ({ id: call.call_id ?? "", tool: call.name, arguments: call.arguments ?? "" }));
  return { text: textOf(items), calls, cutOff: status === "incomplete", usage, replay: replayOf(items) };
}

function replayOf(all: Items): z.infer<typeof replaySchema> | undefined {
  // Reasoning is refused without the item that followed it, and without its content.
  const items = all.slice(0, all.findLastIndex(({ type }) => type !== "reasoning") + 1);
  const reasoning = items.filter((item) => item.type === "reasoning");
  if (!reasoning.every((item) => item.encrypted_content || item.content?.length)) return undefined;
  const hasPhase = items.some((item) => item.type === "message" && item.phase);
  return reasoning.length > 0 || hasPhase ? replaySchema.parse({ items }) : undefined;
}

function partsOf(items: Items) {
  return items.flatMap((item) => (item.type === "message" ? item.content : []));
}

function textOf(items: Items): string {
  return partsOf(items)
    .flatMap((part) => part.text || [])
    .join("\n\n");
}
