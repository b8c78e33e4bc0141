import type { SuccessCondition } from "./contract";
import { isFinished } from "./events";
import type { RunState } from "./fold";

export interface StepProgress {
  id: string;
  title: string;
  /** `skipped`: the run ended without this step, having failed earlier or succeeded by another way. */
  status: "pending" | "running" | "done" | "failed" | "skipped";
}

export interface Metrics {
  /** Requests sent to a model, failed ones included. */
  modelCalls: number;
  iterations: number;
  retries: number;
  toolCalls: number;
  toolFailures: number;
  /** Times that the stop hook refused the documents. */
  failedChecks: number;
  inputTokens: number;
  outputTokens: number;
  /** Time spent with a worker, up to the latest event. Time in the queue or after a crash is left out. */
  durationMs: number;
}

export function isMet(condition: SuccessCondition, state: RunState): boolean {
  return "toolSucceeded" in condition
    ? state.succeededTools.has(condition.toolSucceeded)
    : condition.documentsWritten.every((path) => state.files.has(path));
}

export function planProgress(state: RunState): StepProgress[] {
  const current = state.brief.plan.find((step) => !isMet(step.doneWhen, state));
  return state.brief.plan.map((step) => ({
    id: step.id,
    title: step.title,
    status: isMet(step.doneWhen, state) ? "done" : unmetStatus(state, step === current),
  }));
}

function unmetStatus({ status }: RunState, isCurrent: boolean): StepProgress["status"] {
  if (isCurrent && status === "running") return "running";
  if (isCurrent && (status === "failed" || status === "timed_out")) return "failed";
  return isFinished(status) ? "skipped" : "pending";
}
