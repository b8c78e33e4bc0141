import type { RunBrief, RunEvent } from "@/server/runtime/events";

/** The brief that holds after these events: a fork's own, and not the one that it copied. */
export function latestBrief(events: RunEvent[]): RunBrief | undefined {
  const opening = events.findLast((event) => event.type === "run.created" || event.type === "run.forked");
  return opening?.type === "run.forked" ? opening.data.brief : opening?.data;
}
