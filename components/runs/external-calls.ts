import { whatWasDone } from "@/components/inspector/timeline/lifecycle";
import type { RunEvent } from "@/server/runtime/events";

export interface ExternalCall {
  /** That of the event which asked for approval. */
  seq: number;
  tool: string;
  /** What it was to do, as the model proposed it. */
  description: string;
  decision: string | null;
  outcome: "waiting" | "started" | "made" | "denied" | "failed" | "in_doubt";
}

/** Each time that the run asked to act outside RunLens, and what came of it. */
export function externalCalls(events: RunEvent[]): ExternalCall[] {
  const calls: ExternalCall[] = [];
  const latest = new Map<string, ExternalCall>();
  let awaited: ExternalCall | undefined;
  for (const { seq, type, data } of events) {
    if (type === "run.waiting") {
      awaited = undefined;
      // An agent's request is about its own sandbox.
      if (data.for !== "approval" || data.askedBy) continue;
      const earlier = latest.get(data.key);
      if (earlier?.outcome === "waiting") awaited = earlier;
      else {
        if (earlier) earlier.outcome = "in_doubt";
        awaited = { seq, tool: data.tool, description: data.description, decision: null, outcome: "waiting" };
        calls.push(awaited);
        latest.set(data.key, awaited);
      }
    } else if (type === "run.resumed" && awaited && data.answer) {
      awaited.decision = whatWasDone(data.answer, data.by);
      if (data.answer.kind === "deny") awaited.outcome = "denied";
      awaited = undefined;
    } else if (type === "tool.started" || type === "tool.finished" || type === "tool.failed") {
      const call = latest.get(data.key);
      if (!call || call.outcome === "denied") continue;
      if (type === "tool.failed") call.outcome = data.inDoubt ? "in_doubt" : "failed";
      else call.outcome = type === "tool.finished" ? "made" : "started";
    }
  }
  return calls;
}
