import { logFault } from "../log";
import type { Database } from "./database";

export interface RunHead {
  lastSeq: number;
  status: string;
  owner: string | null;
}

// No other process can write to the embedded database, so there a poll is only a safety net.
const POLL_MS = { server: 50, embedded: 250 };

/**
 * Lets callers wait for a run to move. One query serves all of them: straight after an append by this
 * process, and at short intervals for appends by others.
 */
export class RunFeed {
  private readonly watchers = new Map<string, Set<(head: RunHead | undefined) => void>>();
  private timer: NodeJS.Timeout | undefined;
  private polling = false;
  private announced = false;

  constructor(private readonly db: Database) {}

  /** Resolves with the run's head once it meets the condition, or with nothing if it is deleted or the signal aborts. */
  until(
    runId: string,
    condition: (head: RunHead) => boolean,
    signal: AbortSignal,
  ): Promise<RunHead | undefined> {
    if (signal.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const settle = (head?: RunHead) => {
        signal.removeEventListener("abort", giveUp);
        watchers.delete(watcher);
        if (watchers.size === 0) this.watchers.delete(runId);
        resolve(head);
      };
      const giveUp = () => settle();
      const watcher = (head: RunHead | undefined) => (!head || condition(head)) && settle(head);
      const watchers = this.watchers.get(runId) ?? new Set();
      this.watchers.set(runId, watchers.add(watcher));
      signal.addEventListener("abort", giveUp);
      this.announce(runId);
    });
  }

  announce(runId: string): void {
    if (!this.watchers.has(runId) || this.announced) return;
    this.announced = true;
    if (!this.polling) this.schedule(0);
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.poll(), delayMs).unref();
  }

  private async poll(): Promise<void> {
    this.announced = false;
    if (this.watchers.size === 0) return;
    this.polling = true;
    try {
      const ids = [...this.watchers.keys()];
      const rows = await this.db.prisma.run.findMany({
        where: { id: { in: ids } },
        select: { id: true, lastSeq: true, status: true, owner: true },
      });
      const heads = new Map(rows.map((head) => [head.id, head]));
      for (const id of ids) for (const watcher of this.watchers.get(id) ?? []) watcher(heads.get(id));
    } catch (error) {
      logFault("watching runs", error);
    }
    this.polling = false;
    this.schedule(this.announced ? 0 : POLL_MS[this.db.kind]);
  }
}
