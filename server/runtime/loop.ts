import semver from "semver";
import type { ActiveRun } from "./active-run";
import type { Plugin } from "./contract";
import { withDeadline } from "./deadline";
import { isFinished, type RunBrief } from "./events";
import { failureOf, RunFailure } from "./failure";
import type { RunState } from "./fold";
import { Journal, Superseded } from "./journal";
import { blockingLimit, limitReached, MAX_CRASHES } from "./limits";
import { PLANNERS } from "./planners";
import type { ComputeWith, EventLog, ModelProvider, RunBlobs } from "./ports";
import type { Registry } from "./registry";
import { runStopHook } from "./stop-hook";
import { executeToolCall } from "./tools/execute";

export interface Runtime {
  log: EventLog;
  registry: Registry;
  blobsOf(runId: string): RunBlobs;
  computeWith: ComputeWith;
  providers: ReadonlyMap<string, ModelProvider>;
}

/**
 * Carries a claimed run on from its last event until it ends. If `letGo` aborts first, the run is
 * released for another worker. Rejects if the store fails or the journal cannot be read, which
 * leaves the run to be tried again.
 */
export async function advanceRun(
  runtime: Runtime,
  { runId, claimSeq }: { runId: string; claimSeq: number },
  letGo: AbortSignal,
): Promise<void> {
  try {
    const journal = await Journal.open(runtime.log, runId, claimSeq);
    const { brief, metrics } = journal.state;
    const outOfTime = new Error("The run is out of time.");
    const ms = brief.limits.timeoutMs - metrics.durationMs;
    await withDeadline({ parent: letGo, ms, reason: outOfTime }, async (signal) => {
      try {
        const plugin = pluginFor(brief, runtime.registry);
        await loop({ ...runtime, journal, plugin, blobs: runtime.blobsOf(runId), signal });
      } catch (error) {
        if (error instanceof RunFailure || !signal.aborted) {
          journal.add({ type: "run.failed", data: { error: failureOf(error) } });
        } else if (signal.reason !== outOfTime) journal.add({ type: "run.released", data: {} });
        else journal.add({ type: "run.timed_out", data: { error: limitReached("timeoutMs", brief.limits) } });
      }
    });
    await journal.commit();
  } catch (error) {
    if (!(error instanceof Superseded)) throw error;
  }
}

async function loop(run: ActiveRun): Promise<void> {
  const { state } = run.journal;
  const planner = PLANNERS[state.brief.planner];
  if (state.crashes >= MAX_CRASHES) {
    throw new RunFailure({
      code: "worker_crashed",
      message: `The process running this run died ${state.crashes} times at the same step. It may be out of memory: try a smaller file.`,
    });
  }
  while (!isFinished(state.status)) {
    run.signal.throwIfAborted();
    const decision = planner.decide(state);
    switch (decision.kind) {
      case "call":
        enforceLimits(state, "tool");
        await executeToolCall(run, decision.call);
        break;
      case "propose":
        if (planner.usesModel) enforceLimits(state, "model");
        await planner.propose(run);
        break;
      case "verify":
        enforceLimits(state, "check");
        await runStopHook(run, planner.repairs);
        break;
      case "stop":
        throw new RunFailure(decision.failure);
    }
  }
}

function enforceLimits(state: RunState, next: Parameters<typeof blockingLimit>[1]): void {
  const limit = blockingLimit(state, next);
  if (limit) throw new RunFailure(limitReached(limit, state.brief.limits));
}

function pluginFor({ plugin: { name, version } }: RunBrief, registry: Registry): Plugin {
  const plugin = registry.find(name);
  if (plugin && semver.satisfies(plugin.version, `^${version}`)) return plugin;
  throw new RunFailure({
    code: "plugin_changed",
    message: `The run began on ${name} ${version}, and nothing compatible is installed now. Start a new run.`,
  });
}
