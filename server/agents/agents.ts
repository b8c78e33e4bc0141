import type { Assignment, RuntimeId } from "../runtime/agents/shapes";
import type { Capability, Listing } from "../runtime/contract";
import type { RunModel } from "../runtime/events";
import type { RuntimeStatus } from "./runtimes/agent-runtime";

export type RuntimeInfo = RuntimeStatus & { id: RuntimeId; title: string };

export interface RoutingRequest {
  /** What the task needs, and what else it can use. */
  needs: Capability[];
  canUse: Capability[];
  /** The employee's. */
  allowed: Capability[];
  /** Set if a person chose one. */
  runtime?: RuntimeId;
  /** Whether there is a limit on cost, which only a model with prices can keep. */
  needsPrices: boolean;
}

export type Routed =
  | ({ ok: true; model: RunModel | null } & Pick<Assignment, "runtime" | "capabilities" | "routing">)
  | { ok: false; message: string };

export interface RepositoryInfo {
  name: string;
  branch: string;
  check: string | null;
  /** Where its pull requests are opened, such as "GitHub acme/shop". */
  forge: string | null;
  /** Whether an approved change is pushed to it as a branch. */
  isPushedTo: boolean;
}

/** What the workbench asks about agents and repositories. */
export interface Agents {
  runtimes(): Promise<RuntimeInfo[]>;
  route(request: RoutingRequest): Promise<Routed>;
  repositories: {
    list(): RepositoryInfo[];
    /** Of that commit or, fetched now, of the branch's latest. Rejects with an `AgentError`. */
    listing(name: string, commit?: string): Promise<Listing>;
  };
}
