// How a run's limits are put to people, on the page and in the terminal.
import { type Limits, type Metrics, totalTokens } from "@/server/runtime/events";

export type LimitName = keyof Limits;

export function usedOf(metrics: Metrics): Record<LimitName, number> {
  return {
    maxIterations: metrics.iterations,
    maxToolCalls: metrics.toolCalls,
    maxRetries: metrics.retries,
    maxTokens: totalTokens(metrics),
    maxCost: metrics.cost ?? 0,
    timeoutMs: Math.ceil(metrics.durationMs),
  };
}

/** Twice a very low limit may still leave no room for the next step. */
const LEAST_RAISE: Record<LimitName, number> = {
  maxIterations: 5,
  maxToolCalls: 10,
  maxRetries: 5,
  maxTokens: 20_000,
  maxCost: 0.05,
  timeoutMs: 60_000,
};

/** A value to resume with, well above both the limit and what was used. */
export function proposedLimit(name: LimitName, limits: Limits, metrics: Metrics): number {
  const reached = Math.max(limits[name] ?? 0, usedOf(metrics)[name]);
  return Number(Math.max(2 * reached, reached + LEAST_RAISE[name]).toPrecision(2));
}
