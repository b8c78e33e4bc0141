import { withoutHidden } from "../../../hidden-characters";
import { ForgeError } from "../../../integrations/forge/forge";
import { logFault } from "../../../log";
import { AgentError } from "../../../runtime/agents/ports";

/** It will not work until a person has done what the message says. */
export class CannotPublish extends Error {}

/** The server said no, so the commit is certainly not there. */
export class PushRefused extends CannotPublish {}

/** What people are told of an error, and whether it may pass by itself. */
export function faultOf(error: unknown): { message: string; passing: boolean; notBefore?: Date } {
  if (error instanceof ForgeError) return error;
  if (error instanceof CannotPublish) return { message: withoutHidden(error.message), passing: false };
  if (error instanceof AgentError) return { message: withoutHidden(error.message), passing: error.passing };
  logFault("publishing a change", error);
  return { message: "RunLens met a fault of its own. The server's log has more.", passing: true };
}
