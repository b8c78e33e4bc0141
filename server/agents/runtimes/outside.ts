import type { AgentsConfig } from "../config";
import { acp } from "./acp";
import type { AgentRuntime } from "./agent-runtime";
import { agentscope } from "./agentscope";
import { codex } from "./codex";
import { dsh } from "./dsh";

/** One line for each provider that is another's program, configured or not. */
export function outsideRuntimes({ agents }: { agents: AgentsConfig }): AgentRuntime[] {
  return [codex(agents.codex), acp(agents.acp), dsh(agents.dsh), agentscope(agents.agentscope)];
}
