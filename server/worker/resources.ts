import { FairLine, type Party } from "../fair-line";
import type { Runtime } from "../runtime/active-run";
import type { RuntimeId } from "../runtime/events";
import type { ComputeWith, ModelProvider } from "../runtime/ports";

export interface Resources extends Pick<Runtime, "registry" | "liveReplies" | "withWorkplace"> {
  /** How much the worker holds at a time. A run takes one, or more if its source is large. */
  places: number;
  computeFor(party: Party): ComputeWith;
  providers: ReadonlyMap<string, { provider: ModelProvider; maxConcurrent: number; hasKey: boolean }>;
  /** Told of each run that this worker ends, with the `seq` of its last event. */
  onRunEnded?: (runId: string, endSeq: number) => void;
  /** What it has for tasks in repositories. */
  coding?: {
    repositories: string[];
    runtimes: RuntimeId[];
    /** Removes the clones of all runs but those that `unfinished` picks. */
    reclaim(unfinished: (runIds: string[]) => Promise<string[]>): Promise<void>;
  };
}

/**
 * Gives each run the threads and the providers, for which it stands in line with the others. Every worker
 * keeps to an equal part of a provider's `maxConcurrent`, so together they do with no word between them.
 */
export function shareOut(resources: Resources, workers: () => number) {
  const { registry, liveReplies, withWorkplace, computeFor, providers } = resources;
  const lines = [...providers].map(([name, { provider, maxConcurrent }]) => {
    const line = new FairLine(() => Math.max(1, Math.floor(maxConcurrent / workers())));
    return { name, provider, line };
  });
  return (party: Party) => ({
    registry,
    liveReplies,
    withWorkplace,
    computeWith: computeFor(party),
    providers: new Map(
      lines.map(({ name, provider, line }): [string, ModelProvider] => [
        name,
        { ...provider, takePlace: (signal, onWait) => line.enter(party, signal, onWait) },
      ]),
    ),
  });
}
