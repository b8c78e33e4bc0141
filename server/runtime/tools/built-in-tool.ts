import type { ActiveRun } from "../active-run";
import type { Tool } from "../contract";
import type { NewEvent, RunBrief } from "../events";
import type { PendingCall } from "../state";

/** A tool of the runtime's own, for a model. It acts only on the journal, and no skill takes it away. */
export interface BuiltInTool<Arguments = unknown>
  extends Pick<Tool<unknown, Arguments>, "name" | "description" | "arguments"> {
  isFor(run: Pick<RunBrief, "planner" | "skill" | "parent">): boolean;
  /** `event` commits together with the result. */
  answer(
    args: Arguments,
    run: ActiveRun,
    call: PendingCall,
  ): Promise<{ output: string; notes?: string[]; event?: NewEvent }>;
}

export function defineBuiltIn<Arguments>(tool: BuiltInTool<Arguments>): BuiltInTool<Arguments> {
  return tool;
}
