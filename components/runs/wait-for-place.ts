import { endsWaitForPlace, type RunEvent } from "@/server/runtime/events";

/** The provider in whose line the run stands after these events, if it stands in one. */
export function awaitedProvider(events: RunEvent[]): string | undefined {
  const wait = events.findLast((event) => event.type === "model.waiting");
  if (!wait) return undefined;
  const isOver = events.some((event) => event.seq > wait.seq && endsWaitForPlace(wait.data, event));
  return isOver ? undefined : wait.data.provider;
}
