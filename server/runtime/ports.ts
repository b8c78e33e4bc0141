// What the runtime needs from outside. The composition root supplies each of these.
import type { Compute } from "./contract";
import type { BlobRef, RunEvent } from "./events";

/** How the log and the blobs reject. It is no fault of the run, which goes on once the store is back. */
export class StoreError extends Error {}

export interface EventLog {
  /** Events after `seq`, in order, a page at a time. */
  pages(runId: string, afterSeq: number): AsyncIterable<RunEvent[]>;
  /** Commits all of the events if the first follows the log's last; otherwise none, and returns false. */
  append(runId: string, events: RunEvent[]): Promise<boolean>;
}

/** The blobs of one run. */
export interface RunBlobs {
  put(bytes: Uint8Array): Promise<BlobRef>;
  get(sha256: string): Promise<Uint8Array>;
}

/** Stops a time limit's clock, and returns the function that starts it again. */
export type PauseClock = () => () => void;

/** A `compute` whose work stops when the signal aborts. It pauses the clock while it waits for a thread. */
export type ComputeWith = (signal: AbortSignal, pauseClock?: PauseClock) => Compute;

export type ModelMessage =
  | { role: "system" | "user"; text: string }
  | { role: "assistant"; text: string; calls: ModelToolCall[] }
  | { role: "tool"; callId: string; text: string };

export interface ModelToolCall {
  id: string;
  tool: string;
  /** JSON text, if the model got it right. */
  arguments: string;
}

export interface ModelRequest {
  model: string;
  messages: ModelMessage[];
  tools: { name: string; description: string; parameters: Record<string, unknown> }[];
  /** Asks for a reply that is one JSON object. */
  json?: boolean;
}

export interface ModelReply {
  text: string;
  calls: ModelToolCall[];
  cutOff: boolean;
  usage: { inputTokens: number; outputTokens: number } | null;
}

export interface ModelProvider {
  /** The name of the machine that requests go to. */
  hostname: string;
  /** Makes one attempt: retries are the runtime's. Rejects with a `ModelError`. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
}

export class ModelError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Null if trying again cannot help. */
    readonly retry: { afterMs: number } | null,
  ) {
    super(message);
  }
}
