import type { Answer, EventData, Failure, Payload, RunEvent } from "../../runtime/events";
import type { CallContext, Permission } from "../shapes/inspection";

const PROPOSERS = { "model.finished": "model", "agent.finished": "agent", "step.planned": "plan" } as const;

/** The types of event that `contextOfCall` reads. */
export const BEHIND_A_CALL: RunEvent["type"][] = [
  "model.finished",
  "agent.finished",
  "step.planned",
  "run.waiting",
  "run.resumed",
];

const NOT_ASKED: Record<string, string | undefined> = {
  unknown_tool: "The run has no such tool.",
  invalid_arguments: "The arguments did not fit the tool’s schema.",
  cut_off: "The arguments were cut off.",
};

interface Answered {
  seq: number;
  by: string;
  answer: Answer;
}

/**
 * What stood behind one start of a tool call. `earlier` gives the events before it, the latest first, and is
 * read only as far as the one that proposed the call. `refusal` is the error, if it failed as it started.
 */
export async function contextOfCall(
  { key, effect }: EventData<"tool.started">,
  refusal: Failure | undefined,
  earlier: AsyncIterable<RunEvent> | Iterable<RunEvent>,
): Promise<CallContext | null> {
  const answers: Answered[] = [];
  let following: Answered | null = null;
  for await (const { seq, type, data } of earlier) {
    if (type === "run.resumed") following = data.answer && { seq, by: data.by, answer: data.answer };
    if (type === "run.waiting") {
      if (following && data.for === "approval" && data.key === key) answers.push(following);
      following = null;
    }
    if (type !== "model.finished" && type !== "agent.finished" && type !== "step.planned") continue;
    const call = data.calls.find((each) => each.key === key);
    if (!call) continue;
    const edited = answers.map(editIn).find((edit) => edit !== undefined);
    return {
      arguments: edited ?? call.arguments,
      beforeEdit: edited === undefined ? null : call.arguments,
      proposed: { by: PROPOSERS[type], seq },
      permission: permissionOf(effect, answers[0], refusal),
    };
  }
  return null;
}

function editIn({ answer }: Answered): Payload | undefined {
  return answer.kind === "allow" ? answer.arguments : undefined;
}

function permissionOf(
  effect: EventData<"tool.started">["effect"],
  answered: Answered | undefined,
  refusal: Failure | undefined,
): Permission {
  const allowed = (reason: string, seq: number | null = null): Permission => ({
    decision: "allowed",
    reason,
    seq,
  });
  if (effect === "read") return allowed("It only reads.");
  if (effect === "write") return allowed("It writes only to the run’s workspace.");
  if (effect === "external") {
    const approval = answered ? `, and ${answered.by} approved this call` : "";
    return allowed(`It acts outside the run. The run has a grant for it${approval}.`, answered?.seq);
  }
  if (refusal?.code === "denied" && answered?.answer.kind === "deny")
    return { decision: "denied", reason: `${answered.by} denied this call.`, seq: answered.seq };
  if (refusal?.code === "denied" || refusal?.code === "permission_denied")
    return { decision: "denied", reason: refusal.message, seq: null };
  const reason = refusal && NOT_ASKED[refusal.code];
  return reason
    ? { decision: "not_asked", reason, seq: null }
    : allowed("It is one of the runtime’s own tools, which need no permission.");
}
