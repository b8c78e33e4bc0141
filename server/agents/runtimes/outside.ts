import type { AgentsConfig } from "../config";
import { acp } from "./acp";
import type { AgentRuntime } from "./agent-runtime";
import { codex } from "./codex";

/** One line for each provider that is another's program, configured or not. */
export function outsideRuntimes({ agents }: { agents: AgentsConfig }): AgentRuntime[] {
  return [codex(agents.codex), acp(agents.acp)];
}
