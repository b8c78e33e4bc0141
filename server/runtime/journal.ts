import type { NewEvent, RunEvent } from "./events";
import { fold } from "./fold";
import type { EventLog } from "./ports";
import type { RunState } from "./state";

/** Someone else has written to the run: a person cancelled it, or another worker took it over. */
export class Superseded extends Error {}

/**
 * The owning worker's end of a run's journal. Events are added to the state at once and committed in
 * batches, so a result shares a commit with the next call's start. Commit before acting on the world.
 */
export class Journal {
  private uncommitted: RunEvent[] = [];
  private committed: Promise<void> = Promise.resolve();

  constructor(
    private readonly log: EventLog,
    readonly runId: string,
    readonly state: RunState,
  ) {}

  add(newEvent: NewEvent): void {
    const event = { seq: this.state.seq + 1, at: new Date().toISOString(), ...newEvent };
    fold([event], this.state);
    this.uncommitted.push(event);
  }

  /** Adds and commits an event of work that runs beside the loop, unless that work has been stopped. */
  async record(newEvent: NewEvent, unlessAborted: AbortSignal): Promise<void> {
    unlessAborted.throwIfAborted();
    this.add(newEvent);
    await this.commit();
  }

  /** Once this has rejected, the state is ahead of the log and every later commit rejects too. */
  async commit(): Promise<void> {
    const batch = this.uncommitted;
    this.uncommitted = [];
    this.committed = this.committed.then(async () => {
      if (batch.length > 0 && !(await this.log.append(this.runId, batch))) throw new Superseded();
    });
    await this.committed;
  }
}
