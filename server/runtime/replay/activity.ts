import { setImmediate } from "node:timers/promises";

/** Tells when replayed work can go no further, having asked for something that the recording does not hold. */
export class Activity {
  private readonly busy = new Set<Promise<unknown>>();
  private deferred = 0;
  private changes = 0;
  private onBlocked = () => {};

  /** Resolves once something is blocked for good, and all else has come to rest. */
  readonly stalled: Promise<void> = new Promise<void>((resolve) => {
    this.onBlocked = resolve;
  }).then(async () => {
    do await this.rest();
    while (this.deferred > 0);
  });

  track<Result>(work: Promise<Result>): Promise<Result> {
    const done: Promise<unknown> = work.catch(() => {}).then(() => this.busy.delete(done) && this.changes++);
    this.busy.add(done);
    return work;
  }

  /** As a request that gets no answer: it ends only with the signal. */
  block(signal: AbortSignal): Promise<never> {
    this.onBlocked();
    return new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  }

  /** Lets all that does not depend on the caller go first. */
  async defer(): Promise<void> {
    this.deferred += 1;
    await this.rest();
    this.deferred -= 1;
    this.changes += 1;
  }

  private async rest(): Promise<void> {
    for (let seen = -1; this.busy.size > 0 || seen !== this.changes; await setImmediate()) {
      await Promise.all(this.busy);
      seen = this.changes;
    }
  }
}
