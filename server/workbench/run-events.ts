import { isFinished, type RunEvent, runStatusSchema } from "../runtime/events";
import type { Store } from "../store";
import type { RunHead } from "../store/run-feed";
import type { Actor } from "./access";
import type { Runs } from "./runs";

/** A run's journal, a page at a time or live. */
export class RunEvents {
  constructor(private readonly parts: { store: Store; runs: Runs }) {}

  async page(
    actor: Actor,
    runId: string,
    { after, limit }: { after: number; limit: number },
  ): Promise<RunEvent[]> {
    await this.parts.runs.summary(actor, runId);
    const events: RunEvent[] = [];
    for await (const page of this.parts.store.journal.pages(runId, after)) {
      if (events.push(...page) >= limit) break;
    }
    return events.slice(0, limit);
  }

  /** Every event after `after`, each once and in order, until the run ends or the signal aborts. */
  async follow(
    actor: Actor,
    runId: string,
    after: number,
    signal: AbortSignal,
  ): Promise<AsyncIterable<RunEvent[]>> {
    await this.parts.runs.summary(actor, runId);
    return this.batches(runId, after, signal);
  }

  private async *batches(runId: string, after: number, signal: AbortSignal): AsyncGenerator<RunEvent[]> {
    const { journal, feed } = this.parts.store;
    let seq = after;
    for (;;) {
      const head = await feed.until(runId, (head) => head.lastSeq > seq || hasEnded(head), signal);
      if (!head) return;
      for await (const page of journal.pages(runId, seq)) {
        seq += page.length;
        yield page;
      }
      if (hasEnded(head)) return;
    }
  }
}

function hasEnded({ status }: RunHead): boolean {
  return isFinished(runStatusSchema.parse(status));
}
