import type { Metrics, Prices, Tokens } from "./events";

export const NOTHING_SPENT: Readonly<Metrics> = {
  modelCalls: 0,
  iterations: 0,
  retries: 0,
  toolCalls: 0,
  toolFailures: 0,
  failedChecks: 0,
  inputTokens: 0,
  cachedTokens: 0,
  outputTokens: 0,
  reasoningTokens: 0,
  cost: 0,
  durationMs: 0,
};

const SUMMED = Object.keys(NOTHING_SPENT).filter(
  (name): name is Exclude<keyof Metrics, "cost"> => name !== "cost",
);

/** Adds to `total`, in place. A cost that is unknown makes the total unknown. */
export function addSpending(total: Metrics, more: Partial<Metrics> & Pick<Metrics, "cost">): void {
  for (const name of SUMMED) total[name] += more[name] ?? 0;
  total.cost = total.cost === null || more.cost === null ? null : total.cost + more.cost;
}

export function costOf(tokens: Partial<Tokens>, { input, cachedInput = input, output }: Prices): number {
  const { inputTokens = 0, cachedTokens = 0, outputTokens = 0, reasoningTokens = 0 } = tokens;
  return (inputTokens * input + cachedTokens * cachedInput + (outputTokens + reasoningTokens) * output) / 1e6;
}
