// What the runtime needs from outside. The composition root supplies each of these.
import type { Compute } from "./contract";
import type { BlobRef, RunBrief, RunEvent, Tokens } from "./events";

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
  /** Given the version that they replace, it may store only what differs. */
  put(bytes: Uint8Array, previous?: BlobRef): Promise<BlobRef>;
  get(sha256: string): Promise<Uint8Array>;
}

/** Stops a time limit's clock, and returns the function that starts it again. */
export type PauseClock = () => () => void;

/** A `compute` whose work stops when the signal aborts. It pauses the clock while it waits for a thread. */
export type ComputeWith = (signal: AbortSignal, pauseClock?: PauseClock) => Compute;

/**
 * Queues one run for each brief, and resolves with their ids. Asked again with the same key, it gives the
 * same runs. It starts none for a parent that has been cancelled or taken over.
 */
export type StartChildren = (parentId: string, key: string, briefs: RunBrief[]) => Promise<string[]>;

export type ModelMessage =
  | { role: "system" | "user"; text: string }
  | { role: "assistant"; text: string; calls: ModelToolCall[]; replay?: unknown }
  | { role: "tool"; callId: string; text: string };

export interface ModelToolCall {
  /** In a reply it may be blank or repeated. In a request it is unique. */
  id: string;
  tool: string;
  /** In a reply, whatever the model wrote. In a request, always a JSON object. */
  arguments: string;
}

export interface ModelRequest {
  model: string;
  messages: ModelMessage[];
  tools: { name: string; description: string; parameters: Record<string, unknown> }[];
  /** Asks for a reply that is one JSON object of this schema, which the messages also state. */
  answerSchema?: Record<string, unknown>;
  /** Reasoning included. A provider may ask for less, and never for more. */
  maxOutputTokens?: number;
}

export interface ModelReply {
  text: string;
  calls: ModelToolCall[];
  cutOff: boolean;
  usage: Tokens | null;
  /** JSON that is journaled, and comes back on this message in later requests: reasoning, signatures. */
  replay?: unknown;
  /** What had to be changed for the endpoint to serve the request. The run shows it. */
  notes?: string[];
}

export type OnOutput = (text: string) => void;

export interface ModelProvider {
  /** The name of the machine that requests go to. */
  hostname: string;
  /** If it takes only so many requests at a time. Resolves with the function that frees the place. */
  takePlace?(signal: AbortSignal, onWait: PauseClock): Promise<() => void>;
  /**
   * Makes one attempt: retries are the runtime's. Rejects with a `ModelError`. `onOutput` is called as a
   * reply arrives, with what the model wrote, so that one which never ends can be charged.
   */
  complete(request: ModelRequest, signal: AbortSignal, onOutput?: OnOutput): Promise<ModelReply>;
}

// The codes of a `ModelError` that the runtime acts on: each is a fault of one request, not of the endpoint.
export const CONTEXT_FULL = "model_context_full";
export const OUTPUT_LIMIT = "model_output_limit";
export const REFUSED = "model_refused";

export class ModelError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Null if trying again cannot help. */
    readonly retry: { afterMs: number } | null,
    /** What the failed request was charged, if the endpoint said. */
    readonly usage: Tokens | null = null,
  ) {
    super(message);
  }
}
