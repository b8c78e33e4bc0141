import { type AcpSection, ANY_AGENT, filledIn } from "./acp-settings";
import type { AgentRuntime } from "./agent-runtime";
import { configured, type Launch, withProgram } from "./program";
import type { WithKey } from "./program-settings";
import { programStatus } from "./program-status";

const id = "acp";

/** Any agent that speaks the Agent Client Protocol. */
export function acp(section: WithKey<AcpSection> | undefined): AgentRuntime {
  const { title, install } = section ?? ANY_AGENT;
  return {
    id,
    title,
    // One that cannot load a session names none, so its next turn starts afresh.
    status: () => programStatus({ id, install, canResume: true }, section),
    async takeTurn(turn, clone) {
      const settings = configured({ id }, section);
      const { converse } = await import("./acp-conversation");
      const launch: Launch = {
        id,
        title,
        settings,
        api: settings.api,
        with: ({ url, key }) =>
          filledIn(settings, { GATEWAY_URL: url, GATEWAY_KEY: key, MODEL: settings.model, HOME: clone.home }),
      };
      return withProgram(launch, turn, clone, (program) => converse(program, turn, clone.folder));
    },
  };
}
