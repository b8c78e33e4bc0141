import type { Failure, Limits } from "./events";
import type { RunState } from "./fold";

export const DEFAULT_LIMITS: Limits = {
  maxIterations: 40,
  maxToolCalls: 100,
  maxRetries: 5,
  maxTokens: 1_000_000,
  timeoutMs: 15 * 60_000,
};

/** How many times the stop hook sends its findings back to a model. */
export const MAX_REPAIRS = 3;

/** How many workers may die on a run, with nothing done in between, before it is blamed. */
export const MAX_CRASHES = 5;

const UNITS: Record<keyof Limits, string> = {
  maxIterations: "model turns",
  maxToolCalls: "tool calls",
  maxRetries: "retries",
  maxTokens: "tokens",
  timeoutMs: "ms",
};

export function limitReached(limit: keyof Limits, limits: Limits): Failure {
  return {
    code: limit === "timeoutMs" ? "timeout" : "limit_exceeded",
    message: `The run reached its limit of ${limits[limit].toLocaleString("en")} ${UNITS[limit]}. Start it again with a higher ${limit}.`,
  };
}

/** The limit that forbids a run's next action, if any does. */
export function blockingLimit(state: RunState, next: "model" | "tool" | "check"): keyof Limits | undefined {
  const { metrics, brief } = state;
  const tokens = metrics.inputTokens + metrics.outputTokens;
  if (tokens > brief.limits.maxTokens) return "maxTokens";
  if (next === "tool" && !state.startedCall && metrics.toolCalls >= brief.limits.maxToolCalls) {
    return "maxToolCalls";
  }
  if (next === "model") {
    if (metrics.iterations >= brief.limits.maxIterations) return "maxIterations";
    // Every request holds the one before it, so the next costs at least as much.
    const leastCost = state.history.findLast((entry) => entry.kind === "reply")?.inputTokens ?? 0;
    if (tokens + leastCost >= brief.limits.maxTokens) return "maxTokens";
  }
  return undefined;
}
