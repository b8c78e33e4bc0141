import type { RunEvent } from "../events";
import { type PendingCall, pendingCall, type RunState } from "../state";
import { actionOf } from "./calls";

/** What the run has done outside itself, or may have. It needs the call as it was before the event. */
export function applyToExternalCalls(state: RunState, { type, data, seq }: RunEvent): void {
  if (type !== "tool.started" && type !== "tool.finished" && type !== "tool.failed") return;
  const { externalCalls } = state;
  const { key, tool } = data;
  const known = externalCalls.get(key);
  if (type === "tool.started") {
    const call = pendingCall(state, key);
    const wasCutOff = Boolean(call?.started);
    if (call && data.effect === "external")
      externalCalls.set(key, { tool, action: actionTaken(call), seq, outcome: "in_doubt", wasCutOff });
    else if (known) known.wasCutOff ||= wasCutOff;
  } else if (known) {
    if (type === "tool.finished") externalCalls.set(key, { ...known, seq, outcome: "made" });
    else if (data.inDoubt || known.wasCutOff) known.seq = seq;
    else externalCalls.delete(key);
  }
}

/** With a person's edit, if there was one. */
export function actionTaken(call: PendingCall): string {
  return actionOf({ ...call, arguments: call.edited ?? call.arguments });
}
