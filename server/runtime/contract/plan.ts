import type { ReadContext } from "./run-context";

/** Data rather than code, so that a run's progress can be read from its journal alone. */
export type SuccessCondition = { toolSucceeded: string } | { documentsWritten: string[] };

export interface PlannedCall {
  tool: string;
  arguments: Record<string, unknown>;
}

export interface PlanStep<Input> {
  id: string;
  title: string;
  /** The earlier steps that must be done first; by default, the one before. Others run beside it. */
  needs?: string[];
  doneWhen: SuccessCondition;
  /** What the `workflow` planner calls for this step, in order. Only a plugin with `coding` may leave it out. */
  calls?(context: ReadContext<Input>): PlannedCall[] | Promise<PlannedCall[]>;
}
