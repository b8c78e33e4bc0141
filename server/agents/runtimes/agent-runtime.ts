import type { AgentTurn, TurnOutcome } from "../../runtime/agents/ports";
import type { RuntimeId } from "../../runtime/agents/shapes";
import type { Capability, Checkout } from "../../runtime/contract";
import type { RunModel } from "../../runtime/events";
import type { Availability } from "../availability";
import type { Confined, Confinement } from "../sandbox/sandbox";

/** A run's clone on this machine, as a provider is given it. */
export interface Clone extends Checkout {
  commit: string;
  capabilities: Capability[];
  /** The repository's files. Whatever is in here or in `home` is untrusted once a program has run. */
  folder: string;
  /** The HOME of its programs, which is writable for a read-only task too, and kept between turns. */
  home: string;
  /** The session of the last whole turn that was taken with this `home`. */
  keptSession: string | null;
  keepSession(session: string | null): void;
  /** Starts a program in the sandbox, in `folder` or `inHome`, with what the task's capabilities allow and these besides. */
  start(
    program: Pick<Confinement, "command" | "env" | "reaches" | "serves"> & { inHome?: boolean },
  ): Promise<Confined>;
  /** A Git bundle of the commit, from which another machine can make the same clone. */
  bundle(): Promise<Uint8Array>;
  /** Makes its files those of the commit with this patch. */
  replace(patch: Uint8Array): Promise<void>;
}

export interface RuntimeStatus extends Availability {
  /** What it can do. */
  capabilities: Capability[];
  /** What it cannot be kept from, so the employee must be allowed it. */
  insistsOn: Capability[];
  canRunReadOnly: boolean;
  canCancel: boolean;
  canResume: boolean;
  /** `low`: every step is ours. `medium`: another's program, in our sandbox. `high`: the code leaves this machine. */
  risk: "low" | "medium" | "high";
  /** Null if it has none, or it is not known. */
  model: RunModel | null;
}

/** An agent runtime provider: something that can carry out a whole task in a repository. */
export interface AgentRuntime {
  id: RuntimeId;
  title: string;
  /** Quick, and it sends nothing to a model. */
  status(): Promise<RuntimeStatus>;
  /**
   * Rejects with an `AgentError`, or with the signal's reason. Either way its processes have ended.
   * `native` has none, since its turns are the loop's own.
   */
  takeTurn?(turn: AgentTurn, clone: Clone): Promise<TurnOutcome>;
}
