import type { Tool } from "../contract";
import type { Failure } from "../events";
import { Pause } from "../failure";
import type { PendingCall, RunState } from "../state";

/** Why an `external` call must not start, or undefined if it may. Pauses the run until a person has said. */
export function withoutApproval(
  call: PendingCall,
  tool: Tool,
  args: unknown,
  { brief, toolsInDoubt }: RunState,
): Failure | undefined {
  const { key, answer, started = false } = call;
  if (answer?.kind === "allow" || (started && tool.idempotent)) return undefined;
  if (answer?.kind === "deny") {
    const what = started
      ? "The call was interrupted, so it may or may not have taken effect. A person chose not to repeat it."
      : "A person denied this call, so it was not made.";
    return { code: "denied", message: answer.comment ? `${what} They said: ${answer.comment}` : what };
  }
  if (tool.preapproved) return undefined;
  if (brief.unattended) {
    return {
      code: "denied",
      message: `${tool.name} needs a person's approval, and nobody attends this run.`,
    };
  }
  throw new Pause({
    for: "approval",
    key,
    tool: tool.name,
    arguments: JSON.stringify(args),
    description: tool.describe?.(args) ?? tool.description,
    outcomeUnknown: started || toolsInDoubt.has(tool.name),
  });
}
