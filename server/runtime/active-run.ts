import type { WithWorkplace } from "./agents/ports";
import type { Plugin } from "./contract";
import type { Journal } from "./journal";
import type { ModelCalls } from "./models/calls";
import type { LiveReplies } from "./models/live-replies";
import type { ComputeWith, EventLog, ModelProvider, RunBlobs, StartChildren } from "./ports";
import type { Registry } from "./registry";

export interface Runtime {
  log: EventLog;
  registry: Registry;
  blobsOf(runId: string): RunBlobs;
  startChildren: StartChildren;
  computeWith: ComputeWith;
  providers: ReadonlyMap<string, ModelProvider>;
  /** Unset where no task in a repository is run. */
  withWorkplace?: WithWorkplace;
  /** Unset where nobody watches. */
  liveReplies?: LiveReplies;
}

/** A run in the hands of a worker. */
export interface ActiveRun extends Runtime {
  journal: Journal;
  plugin: Plugin;
  blobs: RunBlobs;
  modelCalls: ModelCalls;
  /** Aborts when the run is out of time or the worker must let go of it. */
  signal: AbortSignal;
}
