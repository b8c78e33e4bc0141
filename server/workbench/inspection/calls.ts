import type { Answer, EventData, Failure, Payload, RunBrief, RunEvent } from "../../runtime/events";
import { pendingCall, type RunState } from "../../runtime/state";
import type { CallContext, Permission } from "../shapes/inspection";

interface Start extends Pick<EventData<"tool.started">, "effect">, Pick<CallContext, "proposed"> {
  arguments: Payload;
  edited: Payload | undefined;
  skill: RunBrief["skill"];
  /** A person's answer, if the call had waited for one. */
  answered: Answered | undefined;
}

interface Answered {
  seq: number;
  by: string;
  kind: Answer["kind"];
}

const NOT_ASKED: Record<string, string | undefined> = {
  unknown_tool: "The run has no such tool.",
  invalid_arguments: "The arguments did not fit the tool’s schema.",
  cut_off: "The arguments were cut off.",
};

/** What stood behind each start of a tool call. */
export class Calls {
  private readonly starts = new Map<number, Start>();
  /** By key. */
  private readonly proposals = new Map<string, CallContext["proposed"]>();
  private readonly answers = new Map<string, Answered>();

  /** `state` is the one before the event. */
  add({ seq, type, data }: RunEvent, state: RunState): void {
    if (type === "model.finished" || type === "step.planned") {
      const by = type === "model.finished" ? "model" : "plan";
      for (const { key } of data.calls) this.proposals.set(key, { by, seq });
    }
    if (type === "run.resumed" && data.answer && state.wait?.for === "approval")
      this.answers.set(state.wait.key, { seq, by: data.by, kind: data.answer.kind });
    if (type !== "tool.started") return;
    const [call, proposed] = [pendingCall(state, data.key), this.proposals.get(data.key)];
    if (!call || !proposed) return;
    this.starts.set(seq, {
      effect: data.effect,
      proposed,
      arguments: call.arguments,
      edited: call.edited,
      skill: state.brief.skill,
      answered: this.answers.get(data.key),
    });
  }

  /** `error` is the one that the call ended with, if it did. */
  contextOf(seq: number, error: Failure | undefined): CallContext | null {
    const start = this.starts.get(seq);
    if (!start) return null;
    return {
      arguments: start.edited ?? start.arguments,
      beforeEdit: start.edited === undefined ? null : start.arguments,
      proposed: start.proposed,
      permission: permissionOf(start, error),
    };
  }
}

function permissionOf({ effect, skill, answered }: Start, error: Failure | undefined): Permission {
  const listed = skill?.allowedTools ? ` The skill “${skill.name}” lists it.` : "";
  const allowed = (reason: string, seq: number | null = null): Permission => ({
    decision: "allowed",
    reason,
    seq,
  });
  if (effect === "read") return allowed(`It only reads.${listed}`);
  if (effect === "write") return allowed(`It writes only to the run’s workspace.${listed}`);
  if (effect === "external") {
    const approval = answered ? `, and ${answered.by} approved this call` : "";
    return allowed(`It acts outside the run. The run has a grant for it${approval}.${listed}`, answered?.seq);
  }
  if (error?.code === "denied" && answered?.kind === "deny")
    return { decision: "denied", reason: `${answered.by} denied this call.`, seq: answered.seq };
  if (error?.code === "denied" || error?.code === "permission_denied")
    return { decision: "denied", reason: error.message, seq: null };
  const reason = error && NOT_ASKED[error.code];
  return reason
    ? { decision: "not_asked", reason, seq: null }
    : allowed("It is one of the runtime’s own tools, which need no permission.");
}
