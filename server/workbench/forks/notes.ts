// Says where a change to a fork would do less than it seems to.
import { isDeepStrictEqual } from "node:util";
import type { RunBrief } from "../../runtime/events";
import { left } from "../../runtime/limits";
import { PLANNERS } from "../../runtime/planners";
import type { RunState } from "../../runtime/state";
import type { ForkRun } from "../shapes/forks";

const sentences = (all: unknown[]) => all.filter((each) => typeof each === "string");

/** These stay with the fork. */
export function notesOnEffect(request: ForkRun, brief: RunBrief, forkPoint: RunState): string[] {
  const { brief: earlier, succeededTools } = forkPoint;
  const changed = Object.keys({ ...earlier.input, ...brief.input }).filter(
    (name) => !isDeepStrictEqual(earlier.input[name], brief.input[name]),
  );
  return sentences([
    request.model &&
      !brief.model &&
      `The model ${request.model.name} has no effect: this run's steps ask no model.`,
    changed.length > 0 &&
      succeededTools.size > 0 &&
      `The new ${changed.join(", ")} can have no effect on what ${[...succeededTools].join(", ")} did before the fork. To redo that, fork from an earlier event.`,
  ]);
}

/** These matter only before it starts. `fork` is its state at that moment. */
export function notesForNow(request: ForkRun, fork: RunState): string[] {
  const { brief } = fork;
  const planner = PLANNERS[brief.planner];
  const isDone = planner.decide(fork).length === 0;
  const { maxIterations, maxToolCalls, maxTokens, maxCost, timeoutMs } = left(fork);
  const usedUp = sentences([
    planner.usesModel && maxIterations < 1 && "model turns",
    fork.pendingCalls.length > 0 && maxToolCalls < 1 && "tool calls",
    maxTokens <= 0 && "tokens",
    maxCost <= 0 && "cost",
    timeoutMs <= 0 && "working time",
  ]);
  return sentences([
    request.goal &&
      !planner.usesModel &&
      !brief.parent &&
      "The goal has no effect: this run follows fixed steps, and only a model that chooses the steps can follow one.",
    isDone && "All of the work was done by then, so the fork begins by checking the same documents.",
    !isDone &&
      usedUp.length > 0 &&
      `What is reused has used up the limit on ${usedUp.join(" and on ")}. Raise it, or the fork stops there.`,
  ]);
}
