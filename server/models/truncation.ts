import type { ModelReply, ModelRequest } from "../runtime/ports";
import { BadReply } from "./fault";

/** Half of the smallest window in use, which is what an overflow leaves. */
const LEAST_KEPT_TOKENS = 1000;
// More than any tokenizer gets into a token, on average.
const CHARACTERS_PER_TOKEN = 6;
const IDEOGRAPHS_PER_TOKEN = 2.5;

/** An endpoint that counted fewer tokens than the request can have has answered only part of it. */
export function requireWholePrompt({ messages }: ModelRequest, { usage }: ModelReply): void {
  if (!usage) return;
  const counted = usage.inputTokens + usage.cachedTokens;
  const text = messages
    .flatMap((message) => [
      message.text,
      ...("calls" in message ? message.calls.map((call) => call.arguments) : []),
    ])
    .join("")
    // Indents and rules take very few tokens.
    .replace(/([^\p{L}\p{N}])\1+/gu, "$1");
  const others = text.replace(/[\u3040-\u9fff\uac00-\ud7af]/g, "").length;
  const fewest = Math.floor(others / CHARACTERS_PER_TOKEN + (text.length - others) / IDEOGRAPHS_PER_TOKEN);
  if (counted >= LEAST_KEPT_TOKENS && counted < fewest)
    throw new BadReply("truncated", `it read ${counted} tokens of at least ${fewest}`, usage);
}
