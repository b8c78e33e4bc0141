// What the SDK server of DeepSeek Harness writes. Its counts of tokens are left out: the gateway has each request's.
import { z } from "zod";
import type { Narration, ToolKinds } from "./narration";

export const DSH_TOOLS: ToolKinds = {
  command: ["bash"],
  edit: ["write", "edit"],
  read: ["read", "read_image", "glob", "grep"],
};

/** To dsh a command that fails is no error. It ends the output with one of these. */
const BAD_ENDING = /\[(exit code: \d+|killed by signal: \w+|timed out after \d+ms)\]$/;

const text = z.string().catch("");
const blocks = z.array(z.object({ type: text, text }));
const failure = z.object({ message: text }).catch({ message: "" });
const result = z.object({ toolCallId: z.string(), content: blocks, isError: z.boolean().catch(false) });

const event = <Type extends string, Data extends z.ZodRawShape>(type: Type, data: Data) =>
  z.object({ type: z.literal(type), data: z.object(data) });

const eventSchema = z.discriminatedUnion("type", [
  event("assistant/message", { message: z.object({ content: blocks }) }),
  event("tool/call", { callId: z.string(), name: z.string(), arguments: text }),
  event("tool/result", { message: z.object({ content: z.array(result) }) }),
  event("llm/retry", { failure }),
  event("turn/end", { reason: z.object({ kind: z.string(), error: failure }) }),
]);
type DshEvent = z.infer<typeof eventSchema>;
export type TurnEnd = Extract<DshEvent, { type: "turn/end" }>["data"]["reason"];

const notice = <Method extends string, Params extends z.ZodRawShape>(method: Method, params: Params) =>
  z.object({ method: z.literal(method), params: z.object({ sessionId: z.string(), ...params }) });

/** An answer to a request, or a notification that we follow. Null for any other. */
export const dshMessageSchema = z
  .discriminatedUnion("method", [
    z.object({
      method: z.undefined().optional(),
      id: z.string(),
      error: z.object({ message: text }).optional(),
    }),
    notice("session.event", { event: eventSchema }),
    notice("session.status", { status: z.string() }),
  ])
  .nullable()
  .catch(null);

const textOf = (content: z.infer<typeof blocks>, type: string) =>
  content.flatMap((block) => (block.type === type ? block.text : [])).join("");

/** A subagent has a session of its own. What it does is told, but its words are not the turn's. */
export function narrate({ type, data }: DshEvent, sessionId: string, isOwn: boolean, narration: Narration) {
  switch (type) {
    case "assistant/message": {
      const { content } = data.message;
      narration.noted("thought", textOf(content, "reasoning"));
      if (isOwn) narration.said(textOf(content, "text"));
      else narration.noted("thought", textOf(content, "text"));
      break;
    }
    case "tool/call":
      narration.called(`${sessionId} ${data.callId}`, data);
      break;
    case "tool/result":
      for (const { toolCallId, content, isError } of data.message.content) {
        const output = textOf(content, "text");
        narration.answered(`${sessionId} ${toolCallId}`, output, isError || BAD_ENDING.test(output));
      }
      break;
    case "llm/retry":
      narration.noted("warning", `It asks its model again, after: ${data.failure.message}`);
      break;
  }
}
