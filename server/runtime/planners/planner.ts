import type { ActiveRun } from "../active-run";
import type { Failure, ToolCall } from "../events";
import type { RunState } from "../fold";

export type Decision =
  | { kind: "call"; call: ToolCall }
  | { kind: "propose" }
  | { kind: "verify" }
  | { kind: "stop"; failure: Failure };

export interface Planner {
  usesModel: boolean;
  /** How many times it may be sent the stop hook's findings. */
  repairs: number;
  /** Depends on the state alone, so a run that is picked up after a crash decides as it would have. */
  decide(state: RunState): Decision;
  /** Adds the next tool calls to the journal, or an event that brings it closer to them. */
  propose(run: ActiveRun): Promise<void>;
}
