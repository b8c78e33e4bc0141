import type { ActiveRun, Runtime } from "./active-run";
import { withDeadline } from "./deadline";
import { failureOf, RunFailure } from "./failure";
import { readState } from "./fold";
import { Journal, Superseded } from "./journal";
import { Lanes } from "./lanes";
import { enforceLimits, left, limitReached, MAX_CRASHES } from "./limits";
import { ModelCalls } from "./models/calls";
import { PLANNERS } from "./planners";
import type { Decision } from "./planners/planner";
import type { EventLog } from "./ports";
import { nothingCompatible } from "./registry";
import type { RunState } from "./state";
import { runStopHook } from "./stop-hook";
import { executeToolCall } from "./tools/execute";

/**
 * Carries a claimed run on from its last event until it ends or must wait. If `letGo` aborts first, the
 * run is released for another worker. Rejects if the store fails or the journal cannot be read, which
 * leaves the run to be tried again. Resolves false if someone else has written to the run. A caller that
 * has read its `state` passes that on, and sees it move.
 */
export async function advanceRun(
  runtime: Runtime,
  { runId, claimSeq, state: known }: { runId: string; claimSeq: number; state?: RunState },
  letGo: AbortSignal,
): Promise<boolean> {
  try {
    const state = known ?? (await readState(runtime.log, runId));
    if (state.seq !== claimSeq) return false;
    const journal = new Journal(runtime.log, runId, state);
    const outOfTime = new Error("The run is out of time.");
    const ms = left(state).timeoutMs - (await timeOfChildren(runtime.log, state));
    await withDeadline({ parent: letGo, ms, reason: () => outOfTime }, async (signal) => {
      const modelCalls = new ModelCalls(journal, runtime.providers);
      modelCalls.closeInterrupted();
      try {
        const plugin = runtime.registry.compatibleWith(state.brief.plugin);
        if (!plugin)
          throw new RunFailure({ code: "plugin_changed", message: nothingCompatible(state.brief.plugin) });
        await loop({ ...runtime, journal, plugin, blobs: runtime.blobsOf(runId), modelCalls, signal });
      } catch (error) {
        if (error instanceof RunFailure || !signal.aborted) {
          journal.add({ type: "run.failed", data: { error: failureOf(error) } });
        } else if (signal.reason !== outOfTime) journal.add({ type: "run.released", data: {} });
        else journal.add({ type: "run.timed_out", data: { error: limitReached("timeoutMs", state) } });
      }
      // Also when a blob could not be read or written: what came before it is not done again.
    }).finally(() => journal.commit());
    return true;
  } catch (error) {
    if (error instanceof Superseded) return false;
    throw error;
  }
}

/** It joins the run's own only once they have reported, which is after its deadline is set. */
async function timeOfChildren(log: EventLog, { pendingCalls }: RunState): Promise<number> {
  const children = pendingCalls.flatMap((call) => call.children ?? []);
  const states = await Promise.all(children.map(({ id }) => readState(log, id)));
  return Math.max(0, ...states.map(({ metrics }) => metrics.durationMs));
}

/** Returns once the run has succeeded or must wait. Throws what makes it fail. */
export async function loop(run: ActiveRun): Promise<void> {
  const { journal } = run;
  const { state } = journal;
  const planner = PLANNERS[state.brief.planner];
  if (state.crashes >= MAX_CRASHES) {
    throw new RunFailure({
      code: "worker_crashed",
      message: `The process running this run died ${state.crashes} times at the same step. It may be out of memory: try a smaller file.`,
    });
  }
  const lanes = new Lanes(journal);
  while (state.status === "running") {
    const decisions = planner.decide(state);
    const stop = decisions.find((decision) => decision.kind === "stop");
    for (const decision of stop || run.signal.aborted ? [] : decisions) {
      if (decision.kind === "call") lanes.start(decision.call.step, () => perform(run, decision));
      if (decision.kind === "propose") lanes.start(decision.step, () => perform(run, decision));
    }
    if (await lanes.next()) continue;

    run.signal.throwIfAborted();
    if (stop) throw new RunFailure(stop.failure);
    const waits = [...lanes.waits, ...decisions.flatMap((each) => (each.kind === "wait" ? [each.wait] : []))];
    if (waits[0]) return journal.add({ type: "run.waiting", data: waits[0] });
    enforceLimits(state);
    await runStopHook(run, planner.repairs);
  }
}

/** One piece of work, in one lane. */
export function perform(
  run: ActiveRun,
  work: Extract<Decision, { kind: "call" | "propose" }>,
): Promise<void> {
  const planner = PLANNERS[run.journal.state.brief.planner];
  return work.kind === "call" ? executeToolCall(run, work.call) : planner.propose(run, work.step);
}
