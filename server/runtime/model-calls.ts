// What a planner's turns and a tool's questions have in common.
import type { ActiveRun } from "./active-run";
import { estimateTokens } from "./contract";
import type { EventData, Failure } from "./events";
import { RunFailure } from "./failure";
import type { RunState } from "./fold";
import type { ModelError, ModelProvider, ModelReply, ModelRequest } from "./ports";

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8000;

export function modelOf({ journal, providers }: ActiveRun): { name: string; provider: ModelProvider } {
  const { model } = journal.state.brief;
  const provider = model && providers.get(model.provider);
  if (model && provider?.hostname === model.hostname) return { name: model.name, provider };
  throw new RunFailure({
    code: "model_not_configured",
    message: `This run began with a model at ${model?.hostname}, which is not configured now. Start a new run.`,
  });
}

/** An endpoint that reports no usage must not escape the token limit. */
export function usageOf(request: ModelRequest, reply: ModelReply): EventData<"model.finished">["usage"] {
  if (reply.usage) return { ...reply.usage, estimated: false };
  return {
    inputTokens: estimateTokens(JSON.stringify(request)),
    outputTokens: estimateTokens(JSON.stringify([reply.text, reply.calls])),
    estimated: true,
  };
}

type Retry = { error: Failure } & (
  | { retryInMs: number; giveUp?: undefined }
  | { retryInMs: null; giveUp: RunFailure }
);

/** When to try a request again that had failed `failures` times before this one, or why not to. */
export function retryAfter(
  { code, message, retry }: ModelError,
  failures: number,
  { brief, metrics }: RunState,
): Retry {
  const error = { code, message };
  const giveUp = (why = "") => ({
    error,
    retryInMs: null,
    giveUp: new RunFailure({ code, message: `${message} ${why}`.trim() }),
  });
  if (!retry) return giveUp();
  if (metrics.retries >= brief.limits.maxRetries) {
    return giveUp(`The run has used its ${brief.limits.maxRetries} retries (maxRetries).`);
  }
  if (retry.afterMs > brief.limits.timeoutMs - metrics.durationMs) {
    return giveUp(
      `It asks for a wait of ${Math.ceil(retry.afterMs / 1000)} s, longer than the run has left.`,
    );
  }
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS);
  return { error, retryInMs: Math.ceil(Math.max(retry.afterMs, backoffMs)) };
}
