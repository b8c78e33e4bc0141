import type { RunEvent } from "../../runtime/events";
import { fold } from "../../runtime/fold";
import type { RunState } from "../../runtime/state";
import { Checks } from "./checks";
import { Requests } from "./requests";

/** One fold of a journal, which keeps on its way what any earlier request or check needs to be explained. */
export class RunIndex {
  readonly requests = new Requests();
  readonly checks = new Checks();
  private state: RunState | undefined;

  /** The last event that it has taken in. */
  get seq(): number {
    return this.state?.seq ?? 0;
  }

  /** The events must follow those that it has. */
  add(events: RunEvent[]): this {
    for (const event of events) {
      this.state ??= fold([event]);
      const { state } = this;
      this.checks.add(event);
      this.requests.add(event, state, () => fold([event], state));
    }
    return this;
  }
}
