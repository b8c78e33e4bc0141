import { z } from "zod";
import type { Tokens } from "../runtime/events";
import type { ModelReply } from "../runtime/ports";
import { CallAssembler, callPieceSchema } from "./chat-calls";
import type { ChatReplay } from "./chat-request";
import { BadReply, Fault } from "./fault";
import { DONE } from "./reply-events";
import { usageSchema } from "./usage";

// As OpenRouter, DeepSeek and vLLM say that they gave up.
const GAVE_UP = /^(error|insufficient_system_resource|abort)$/;

const text = z.string().nullish();
const parts = z.array(z.object({ text })).transform((list) => list.map((part) => part.text ?? "").join(""));
const detailSchema = z.looseObject({ type: text, text, summary: text, signature: text });
type Detail = z.infer<typeof detailSchema>;

const messageSchema = z.object({
  content: z.union([z.string(), parts]).nullish(),
  refusal: text,
  tool_calls: z.array(callPieceSchema).nullish(),
  reasoning_content: text.catch(null),
  reasoning: text.catch(null),
  reasoning_details: z.array(detailSchema).nullish().catch(null),
  extra_content: z.unknown().optional(),
});

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: messageSchema.nullish(),
        message: messageSchema.nullish(),
        finish_reason: text,
        error: z.unknown().optional(),
      }),
    )
    .nullish(),
  usage: usageSchema,
});

/** Reads a streamed or a whole chat completion. */
export async function chatReply(events: AsyncIterable<unknown>): Promise<ModelReply> {
  const message = new Message();
  let finish: string | undefined;
  let usage: Tokens | null = null;
  let [count, hasEnded] = [0, false];
  try {
    for await (const event of events) {
      count += 1;
      hasEnded = event === DONE;
      if (hasEnded) break;
      const chunk = chunkSchema.safeParse(event).data;
      if (!chunk) throw new BadReply("unreadable");
      const [choice] = chunk.choices ?? [];
      if (choice?.error) throw new Fault(choice.error);
      usage = chunk.usage ?? usage;
      finish = choice?.finish_reason || finish;
      if (choice?.delta) message.add(choice.delta, false);
      else if (choice?.message && !message.hasBegun) {
        message.add(choice.message, true);
        finish ??= "stop";
      } else if (finish && chunk.usage) break;
    }
  } catch (error) {
    // Once it has said why it stopped and what that cost, nothing is missing.
    if (!(error instanceof BadReply && finish && usage)) throw error;
  }

  if (message.refusal || finish === "content_filter")
    throw new BadReply("refused", message.refusal || "its content filter stopped the reply", usage);
  if (!message.hasBegun && !finish) throw new BadReply(count === 1 ? "unreadable" : "broken");
  if (finish ? GAVE_UP.test(finish) : !hasEnded) throw new BadReply("broken", "", usage);
  return { ...message.whole(), cutOff: finish === "length", usage };
}

class Message {
  hasBegun = false;
  refusal = "";
  private text = "";
  private readonly assembler = new CallAssembler();
  /** Under the names that they came with. */
  private readonly fields: { reasoning_content?: string; reasoning?: string; extra_content?: unknown } = {};
  private readonly details: Detail[] = [];

  add(piece: z.infer<typeof messageSchema>, isWhole: boolean): void {
    const { fields, details } = this;
    this.hasBegun = true;
    this.text += piece.content ?? "";
    this.refusal += piece.refusal ?? "";
    for (const call of piece.tool_calls ?? []) this.assembler.add(call, isWhole);
    for (const name of ["reasoning_content", "reasoning"] as const)
      if (typeof piece[name] === "string") fields[name] = (fields[name] ?? "") + piece[name];
    if (piece.extra_content) fields.extra_content = piece.extra_content;
    for (const detail of piece.reasoning_details ?? [])
      if (isWhole || !extend(details.at(-1), detail)) details.push(detail);
  }

  whole(): Pick<ModelReply, "text" | "calls" | "replay"> {
    const { text, fields, details } = this;
    const calls = this.assembler.calls.filter((call) => call.tool || call.arguments);
    const replay: ChatReplay = {
      message: { ...fields, ...(details.length > 0 && { reasoning_details: details }) },
      calls: calls.map((call) => call.fields),
    };
    const hasReplay = [replay.message, ...replay.calls].some((each) => Object.keys(each).length > 0);
    return {
      text,
      calls: calls.map(({ id, tool, arguments: args }) => ({ id, tool, arguments: args })),
      ...(hasReplay && { replay }),
    };
  }
}

/** OpenRouter streams a block of reasoning in pieces, and its signature holds only for the whole. */
function extend(block: Detail | undefined, piece: Detail): boolean {
  const field = piece.type === "reasoning.text" ? "text" : piece.type === "reasoning.summary" && "summary";
  if (!field || !block || block.type !== piece.type || block.signature) return false;
  Object.assign(block, piece, { [field]: (block[field] ?? "") + (piece[field] ?? "") });
  return true;
}
