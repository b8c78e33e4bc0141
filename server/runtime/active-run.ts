import type { Plugin } from "./contract";
import type { Journal } from "./journal";
import type { ComputeWith, ModelProvider, RunBlobs } from "./ports";

/** A run in the hands of a worker. */
export interface ActiveRun {
  journal: Journal;
  plugin: Plugin;
  blobs: RunBlobs;
  computeWith: ComputeWith;
  providers: ReadonlyMap<string, ModelProvider>;
  /** Aborts when the run is out of time or the worker must let go of it. */
  signal: AbortSignal;
}
