import type { Readable, Writable } from "node:stream";
import type { CommandResult } from "../../runtime/contract";
import type { Availability } from "../availability";

/** All that a program may have. Besides, it sees the system's programs and has an empty temporary folder. */
export interface Confinement {
  /** A program, by its path or its name on the PATH, and its arguments. What it is installed with is readable. */
  command: string[];
  folder: string;
  writable: string[];
  /** One that lies inside a writable folder stays read-only. */
  readable: string[];
  /** Its whole environment, but for PATH, TMPDIR and LANG. */
  env: Record<string, string>;
  /** The ports of this machine's 127.0.0.1 that it may connect to, by the same address. */
  reaches: number[];
  /** A port on which it will listen, and at which this machine's 127.0.0.1 then reaches it. */
  serves?: number;
  timeoutMs: number;
}

export interface Confined {
  stdin: Writable;
  /** Both must be read. */
  stdout: Readable;
  stderr: Readable;
  /** Resolves once it and all that it started are gone. */
  ended: Promise<Pick<CommandResult, "exitCode" | "stoppedBy">>;
  /** Ends it and all that it started. */
  stop(): Promise<void>;
}

/** Nothing here assumes a shared kernel, so a microVM can be another. */
export interface Sandbox {
  availability(): Promise<Availability>;
  /** Rejects with an `AgentError` if the sandbox or the program is missing: nothing ever runs unconfined. */
  start(confinement: Confinement, signal: AbortSignal): Promise<Confined>;
}
