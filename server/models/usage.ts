import { z } from "zod";
import type { Tokens } from "../runtime/events";

const count = z.int().min(0).catch(0);
const inputDetails = z.object({ cached_tokens: count }).catch({ cached_tokens: 0 });
const outputDetails = z.object({ reasoning_tokens: count }).catch({ reasoning_tokens: 0 });

/** The usage of either API, whose counts overlap, as counts that do not. Null if it reports nothing. */
export const usageSchema = z
  .object({
    prompt_tokens: count,
    prompt_tokens_details: inputDetails,
    prompt_cache_hit_tokens: count,
    completion_tokens: count,
    completion_tokens_details: outputDetails,
    input_tokens: count,
    input_tokens_details: inputDetails,
    output_tokens: count,
    output_tokens_details: outputDetails,
    total_tokens: count,
  })
  .transform((usage): Tokens | null => {
    const read = usage.prompt_tokens || usage.input_tokens;
    const stated = usage.completion_tokens || usage.output_tokens;
    if (read + stated === 0) return null;
    // Some endpoints count reasoning in the total alone.
    const written = Math.max(stated, usage.total_tokens - read);
    const cached =
      usage.prompt_tokens_details.cached_tokens ||
      usage.input_tokens_details.cached_tokens ||
      usage.prompt_cache_hit_tokens;
    const reasoning =
      usage.completion_tokens_details.reasoning_tokens ||
      usage.output_tokens_details.reasoning_tokens ||
      written - stated;
    const [cachedTokens, reasoningTokens] = [Math.min(cached, read), Math.min(reasoning, written)];
    return {
      inputTokens: read - cachedTokens,
      cachedTokens,
      outputTokens: written - reasoningTokens,
      reasoningTokens,
    };
  })
  .nullable()
  .default(null)
  .catch(null);
