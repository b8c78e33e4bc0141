import { setTimeout as sleep } from "node:timers/promises";
import type { Verdict } from "../../runtime/agents/ports";
import { Refused, type ServerClient } from "./client";
import { type Answer, BEAT_MS, ENTRIES_PER_POST, type Entry, type Post, SILENCE_MS } from "./protocol";

/** Small enough to cross a slow line well within the server's patience. A longer entry goes alone. */
const POST_BYTES = 300 * 2 ** 10;

interface Queued {
  entry: Entry;
  /** A request gets its verdict. */
  resolve(verdict?: Verdict): void;
}

/** Sends one turn's entries in order, a post at a time, and keeps posting so that the server knows that it lives. */
export class Outbox {
  private readonly queue: Queued[] = [];
  private wake = () => {};

  constructor(
    private readonly client: ServerClient,
    private readonly turnId: string,
  ) {}

  /** Resolves once the worker has it, which may be never. */
  send(entry: Entry): Promise<Verdict | undefined> {
    return new Promise((resolve) => {
      this.queue.push({ entry, resolve });
      this.wake();
    });
  }

  /** Resolves once the end is sent. Rejects if the turn is no longer this runner's, or the server is out of reach. */
  async deliver(onStop: () => void): Promise<void> {
    for (let number = 1; ; number += 1) {
      const batch = this.nextBatch();
      const entries = batch.map(({ entry }) => entry);
      const isLast = entries.some(({ type }) => type === "end");
      const { verdicts, stop } = await this.post({ number, entries }).catch((error: unknown) => {
        // The worker answers the end by removing the turn.
        if (isLast && error instanceof Refused && error.status === 404) return { verdicts: [], stop: false };
        throw error;
      });
      if (isLast) return;
      // First, so that an agent which waits for an answer does not go on with it.
      if (stop) onStop();
      for (const { entry, resolve } of batch)
        resolve(entry.type === "request" ? verdicts.shift() : undefined);
      if (this.queue.length > 0) continue;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, BEAT_MS);
      });
    }
  }

  private nextBatch(): Queued[] {
    let bytes = 0;
    const overflow = this.queue.findIndex(({ entry }, index) => {
      bytes += Buffer.byteLength(JSON.stringify(entry));
      return index === ENTRIES_PER_POST || (index > 0 && bytes > POST_BYTES);
    });
    return this.queue.splice(0, overflow < 0 ? this.queue.length : overflow);
  }

  /** Gives up when the worker would have, so that no agent goes on spending for a turn that is being taken again. */
  private async post(post: Post): Promise<Answer> {
    const patience = AbortSignal.timeout(SILENCE_MS);
    for (;;) {
      try {
        return await this.client.post(this.turnId, post, patience);
      } catch (error) {
        if (error instanceof Refused || patience.aborted) throw error;
        await sleep(BEAT_MS);
      }
    }
  }
}
