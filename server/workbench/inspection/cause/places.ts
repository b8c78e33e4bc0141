import { endsWaitForPlace, type RunEvent } from "../../../runtime/events";
import type { Cause } from "../../shapes/inspection";
import { quoted } from "./wording";

type Waiting = Extract<RunEvent, { type: "model.waiting" }>;

/** Standing in a provider's line, if the time ran out there, or if most of it went on that. */
export function waitsForPlace(events: RunEvent[]): Cause | undefined {
  const claim = events.findLastIndex(({ type }) => type === "run.claimed");
  const stretch = events.slice(Math.max(0, claim));
  const waits: { wait: Waiting; end: RunEvent }[] = [];
  let open: Waiting | undefined;
  for (const event of stretch) {
    if (open && endsWaitForPlace(open.data, event)) {
      waits.push({ wait: open, end: event });
      open = undefined;
    }
    if (event.type === "model.waiting") open = event;
  }
  const [start, ending, last] = [stretch[0], stretch.at(-1), waits.at(-1)];
  if (!start || !ending || !last) return undefined;

  const waitedMs = waits.reduce((sum, { wait, end }) => sum + between(wait, end), 0);
  const endedInLine = last.end === ending;
  if (!endedInLine && 2 * waitedMs < between(start, ending)) return undefined;
  const what = endedInLine ? "The time ran out while the run waited" : "Most of the time went on waiting";
  return {
    statement: `${what} for a place at the provider ${quoted(last.wait.data.provider)}, which other runs kept busy. Resume it when fewer are running, or have that provider’s maxConcurrent raised.`,
    seq: last.wait.seq,
  };
}

function between(from: RunEvent, to: RunEvent): number {
  return Date.parse(to.at) - Date.parse(from.at);
}
