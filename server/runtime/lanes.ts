import type { Wait } from "./events";
import { Pause } from "./failure";
import type { Journal } from "./journal";

/** A step of the plan, or nothing for a model's conversation. */
type Lane = string | undefined;

/**
 * The work that a run has in hand: one piece at a time in each lane. A lane that pauses stays shut while
 * the others go on. One that throws lets the others finish their piece, so that a resume redoes nothing.
 */
export class Lanes {
  private readonly busy = new Map<Lane, Promise<void>>();
  private readonly paused = new Map<Lane, Wait>();
  private readonly errors: unknown[] = [];

  constructor(private readonly journal: Journal) {}

  /** In the plan's order, so that which one a run waits for does not depend on which lane was quicker. */
  get waits(): Wait[] {
    const lanes = [undefined, ...this.journal.state.brief.plan.map(({ id }) => id)];
    return lanes.flatMap((lane) => this.paused.get(lane) ?? []);
  }

  /** Does nothing if the lane is taken or shut. */
  start(lane: Lane, work: () => Promise<void>): void {
    if (this.errors.length > 0 || this.busy.has(lane) || this.paused.has(lane)) return;
    const done = work()
      .catch((error: unknown) => {
        if (error instanceof Pause) this.paused.set(lane, error.wait);
        else this.errors.push(error);
      })
      .then(async () => {
        // Alone, its result shares a commit with whatever comes next. Beside others, that may be far off.
        if (this.busy.size > 1)
          await this.journal.commit().catch((error: unknown) => this.errors.push(error));
        this.busy.delete(lane);
      });
    this.busy.set(lane, done);
  }

  /** Resolves true once a piece has ended, or false if none is in hand. With none, it throws the first error. */
  async next(): Promise<boolean> {
    if (this.busy.size > 0) return Promise.race(this.busy.values()).then(() => true);
    if (this.errors.length > 0) throw this.errors[0];
    return false;
  }
}
