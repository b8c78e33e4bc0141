import type { ModelsConfig } from "../config/models";
import { metered } from "../operations/process-metrics";
import { lacksKey } from "./endpoint";
import { openAiCompatible } from "./openai-compatible";

const MAX_CONCURRENT = 64;

/** Each configured provider by its name, with how many requests it may be sent at a time. */
export function providersOf({ providers }: ModelsConfig) {
  return new Map(
    [...providers].map(([name, endpoint]) => [
      name,
      {
        provider: metered(name, openAiCompatible(endpoint)),
        maxConcurrent: endpoint.maxConcurrent ?? MAX_CONCURRENT,
        hasKey: !lacksKey(endpoint),
      },
    ]),
  );
}
