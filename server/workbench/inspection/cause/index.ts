import type { Failure, RunEvent } from "../../../runtime/events";
import type { Cause } from "../../shapes/inspection";
import { failedCheck } from "./checks";
import { modelLoop } from "./loops";
import { waitsForPlace } from "./places";
import { failedRequests } from "./requests";
import { failedWork, openWork } from "./work";

/** Gives a cause if the events bear it out. */
type Explanation = (events: RunEvent[], failure: Failure) => Cause | undefined;

/** For each way to end, what may lie behind it, the deepest first. */
function explanationsOf({ code }: Failure): Explanation[] {
  switch (code) {
    case "verification_failed":
      return [failedCheck];
    case "model_stuck":
      return [modelLoop];
    case "limit_exceeded":
      return [modelLoop, failedCheck];
    case "timeout":
      return [failedRequests, modelLoop, waitsForPlace, openWork, failedCheck];
    case "worker_crashed":
      return [openWork];
    default:
      return [failedRequests, failedWork];
  }
}

/**
 * Why a run that ends with these events failed, or null if it did not. A run's error is often only the
 * last symptom: a limit is reached because of what went wrong before. The events need not start at the first.
 */
export function causeOf(events: RunEvent[]): Cause | null {
  const ending = events.at(-1);
  if (ending?.type !== "run.failed" && ending?.type !== "run.timed_out") return null;
  for (const explain of explanationsOf(ending.data.error)) {
    const cause = explain(events, ending.data.error);
    if (cause) return cause;
  }
  return { statement: null, seq: ending.seq };
}
