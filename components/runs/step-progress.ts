import type { EventData, RunEvent } from "@/server/runtime/events";

/** What each step's call in hand last said of its progress. A model's calls belong to no step, and are under `null`. */
export function progressBySteps(events: RunEvent[]): Map<string | null, EventData<"tool.progress">> {
  const steps = new Map<string, string>();
  const latest = new Map<string | null, EventData<"tool.progress">>();
  for (const { type, data } of events) {
    if (type === "step.planned") for (const { key } of data.calls) steps.set(key, data.step);
    if (type === "tool.progress") latest.set(steps.get(data.key) ?? null, data);
    if (type === "tool.started" || type === "tool.finished" || type === "tool.failed")
      latest.delete(steps.get(data.key) ?? null);
  }
  return latest;
}
