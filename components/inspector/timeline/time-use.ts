import { isFinished, type RunEvent, statusAfter, type Wait } from "@/server/runtime/events";
import type { Span } from "./spans";

export const TIME_USES = [
  "queue",
  "model",
  "agent",
  "tool",
  "human",
  "place",
  "retry",
  "children",
  "down",
  "runtime",
  "reused",
] as const;
export type TimeUse = (typeof TIME_USES)[number];
export type Totals = Record<TimeUse, number>;

export const WAITING_FOR: Record<Wait["for"], TimeUse> = {
  approval: "human",
  answer: "human",
  retry: "human",
  time: "retry",
  children: "children",
};

/** A time in which the run did nothing. `use` is unset for the time between a run and its fork. */
export interface Pause {
  from: number;
  to: number;
  use?: TimeUse;
}

const IDLE = new Set<TimeUse>(["queue", "human", "retry", "down"]);
const SHORTEST_PAUSE_MS = 2000;

const noTime = () => Object.fromEntries(TIME_USES.map((use) => [use, 0])) as Totals;

/** Gives each moment of a run to one use, so that the totals add up to its length however its calls overlap. */
export class Clock {
  /** The latest event's time. It never goes back, though two workers' clocks may differ. */
  at: number;
  private totals = noTime();
  private readonly pauses: Pause[] = [];
  /** Unset while a worker has the run. */
  private waiting: TimeUse | undefined = "queue";
  private retryAt = 0;

  constructor(
    readonly start: number,
    private readonly open: Map<string, Span>,
  ) {
    this.at = start;
  }

  /** Accounts for the time up to an event. Call it before the event opens or closes any span. */
  reach(event: RunEvent): void {
    const at = Math.max(this.at, Date.parse(event.at));
    if (event.type === "run.forked") {
      this.totals = { ...noTime(), reused: Object.values(this.totals).reduce((sum, ms) => sum + ms) };
      this.pauses.push({ from: this.at, to: at });
      this.retryAt = 0;
    } else if (event.type === "run.claimed" && !this.waiting) {
      spend({ from: this.at, to: at, use: "down" }, this.totals, this.pauses);
    } else for (const stretch of this.until(at)) spend(stretch, this.totals, this.pauses);
    this.at = at;

    const status = statusAfter(event);
    if (event.type === "run.waiting") this.waiting = WAITING_FOR[event.data.for];
    // Only a person has a run go on that has ended.
    else if (status) this.waiting = isFinished(status) ? "human" : status === "queued" ? "queue" : undefined;
    if ("retryInMs" in event.data) this.retryAt = Math.max(this.retryAt, at + (event.data.retryInMs ?? 0));
  }

  /** How things stand at `now`, if no event comes before then. */
  read(now: number): { totals: Totals; pauses: Pause[] } {
    const reading = { totals: { ...this.totals }, pauses: [...this.pauses] };
    for (const stretch of this.until(Math.max(now, this.at))) spend(stretch, reading.totals, reading.pauses);
    return reading;
  }

  /** A model call counts before the tool that made it, and so does a wait to make it. */
  private until(to: number): Required<Pause>[] {
    const from = this.at;
    if (this.waiting) return [{ from, to, use: this.waiting }];
    const uses = new Set([...this.open.values()].map(({ use }) => use));
    if (uses.has("model")) return [{ from, to, use: "model" }];
    if (uses.has("place")) return [{ from, to, use: "place" }];
    const use = (["agent", "tool"] as const).find((each) => uses.has(each)) ?? "runtime";
    const retried = Math.min(to, Math.max(from, this.retryAt));
    return [
      { from, to: retried, use: "retry" },
      { from: retried, to, use },
    ];
  }
}

function spend(stretch: Required<Pause>, totals: Totals, pauses: Pause[]): void {
  const ms = stretch.to - stretch.from;
  totals[stretch.use] += ms;
  if (ms >= SHORTEST_PAUSE_MS && IDLE.has(stretch.use)) pauses.push(stretch);
}
