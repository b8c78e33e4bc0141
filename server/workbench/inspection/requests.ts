import type { EventData, RunBrief, RunEvent } from "../../runtime/events";
import type { HistoryEntry, RunState } from "../../runtime/state";

/** What a turn's request was made from. */
export interface TurnStart extends Pick<RunState, "brief" | "summary" | "todos"> {
  seq: number;
  sent: EventData<"model.started">;
  /** The run's history was the first `entries` of these. */
  history: readonly HistoryEntry[];
  entries: number;
  summarySeq: number | null;
  /** The last request before it that got a reply. */
  previous: TurnStart | null;
}

/** The events at which the fold may do more to the history than add to it. */
const REWRITES = new Set<RunEvent["type"]>(["memory.summarised", "run.forked", "run.resumed"]);

/**
 * The state at each request to a model. Turns share one history for as long as it only grows, so a long
 * run costs memory by its length, and not by the square of that.
 */
export class Requests {
  private readonly turns = new Map<number, TurnStart>();
  private readonly briefs: { seq: number; brief: RunBrief }[] = [];
  private readonly entrySeqs = new WeakMap<HistoryEntry, number>();
  private summarySeq: number | null = null;
  private latest: TurnStart | null = null;
  private answered: TurnStart | null = null;

  /** Has `foldIn` apply the event to `state`, and notes what it changed. */
  add(event: RunEvent, state: RunState, foldIn: () => void): void {
    const { seq, type } = event;
    const before = state.history;
    const length = before.length;
    if (REWRITES.has(type)) state.history = [...before];
    foldIn();

    const { brief, summary, todos, history } = state;
    for (const entry of history.slice(length)) this.entrySeqs.set(entry, seq);
    if (type === "run.forked") this.carrySeqs(before, history);
    if (brief !== this.briefs.at(-1)?.brief) this.briefs.push({ seq, brief });
    if (type === "memory.summarised") this.summarySeq = seq;
    if (type === "model.finished") this.answered = this.latest;
    if (type !== "model.started") return;
    const { summarySeq, answered: previous } = this;
    const entries = history.length;
    this.latest = { seq, sent: event.data, brief, summary, todos, history, entries, summarySeq, previous };
    this.turns.set(seq, this.latest);
  }

  turnAt(seq: number): TurnStart | undefined {
    return this.turns.get(seq);
  }

  briefAt(seq: number): RunBrief | undefined {
    return this.briefs.findLast((each) => each.seq <= seq)?.brief;
  }

  seqOf(entry: HistoryEntry): number | null {
    return this.entrySeqs.get(entry) ?? null;
  }

  /** A fork may put altered copies in the entries' places. */
  private carrySeqs(before: HistoryEntry[], after: HistoryEntry[]): void {
    for (const [index, entry] of after.entries()) {
      const original = before[index];
      const seq = original && this.entrySeqs.get(original);
      if (seq && !this.entrySeqs.has(entry)) this.entrySeqs.set(entry, seq);
    }
  }
}
