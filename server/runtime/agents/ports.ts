// What the runtime needs in order to have a task done in a repository.
import type { Checkout } from "../contract";
import type { RunModel, Tokens } from "../shapes";
import type { AgentRequest, AgentStep, Assignment } from "./shapes";

/** One message to an outside agent, and all that it does in answer. */
export interface AgentTurn {
  runId: string;
  /** The one that the run began with, at whose prices it is charged. */
  model: RunModel | null;
  message: string;
  /** The agent's own id of the conversation to go on with. Null starts one. */
  session: string | null;
  /** Aborts on a cancel, at a limit, or when the worker lets go. The agent's processes must then end. */
  signal: AbortSignal;
  report(step: AgentStep): void;
  /** Charges one request to its model. Await it before the agent has the whole reply: at a limit, `signal` aborts. */
  spend(tokens: Tokens & { estimated: boolean }): void | Promise<void>;
  /**
   * On `ask`, end the turn with that request. A person's answer then holds for the same action in later turns.
   * Await it: on a runner it comes from the server, and rejects if the turn is over.
   */
  decide(request: AgentRequest): Verdict | Promise<Verdict>;
}

export type Verdict = "allow" | "deny" | "ask";

export type TurnOutcome = { session: string | null } & (
  | { kind: "finished"; message: string }
  | { kind: "asks"; request: AgentRequest }
);

/** An agent, a repository or the sandbox has failed. A person reads the message, so name the cause and what to do. */
export class AgentError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Whether the same turn may pass if it is simply taken again. */
    readonly passing = false,
  ) {
    super(message);
  }
}

/** A checkout, with the agent that works in it. Its methods reject with an `AgentError`. */
export interface Workplace extends Checkout {
  /** The session that the agent can go on with here. That of a turn on another disk, or in an earlier clone, is gone. */
  keptSession: string | null;
  takeTurn(turn: AgentTurn): Promise<TurnOutcome>;
}

export interface WorkplaceRequest {
  runId: string;
  assignment: Pick<Assignment, "repository" | "commit" | "capabilities" | "runtime">;
  /** The work so far. Empty if there is none. */
  patch: Uint8Array;
  /** Stops whatever runs in it. */
  signal: AbortSignal;
}

/** Lends `work` the run's workplace, which holds the commit, the patch and no other change. */
export type WithWorkplace = <Result>(
  request: WorkplaceRequest,
  work: (workplace: Workplace) => Promise<Result>,
) => Promise<Result>;
