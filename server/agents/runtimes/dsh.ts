import { randomUUID } from "node:crypto";
import type { AgentTurn, TurnOutcome } from "../../runtime/agents/ports";
import type { AgentRuntime } from "./agent-runtime";
import { DSH_TOOLS, dshMessageSchema, narrate, type TurnEnd } from "./dsh-messages";
import { DSH_FILES, type DshSection } from "./dsh-settings";
import { Narration } from "./narration";
import { configured, type Launch, type Program, withProgram } from "./program";
import type { WithKey } from "./program-settings";
import { programStatus } from "./program-status";

const DSH = {
  id: "dsh",
  title: "DeepSeek Harness",
  install: "Install it with `npm install -g @deepseek-ai/dsh`, on Node 22.19 or later.",
} as const;

const ENDINGS = new Map([
  ["max-tokens", "Its model's reply was cut off at the limit of its length."],
  ["blocked", "One of its own hooks blocked the turn."],
]);

export function dsh(section: WithKey<DshSection> | undefined): AgentRuntime {
  return {
    id: DSH.id,
    title: DSH.title,
    // A new process refuses the id of an earlier one's session.
    status: () => programStatus({ ...DSH, canResume: false }, section),
    async takeTurn(turn, clone) {
      const settings = configured(DSH, section);
      const launch: Launch = {
        ...DSH,
        settings,
        api: "chat",
        with: ({ url, key }) => ({
          command: settings.command,
          // It loads the .env of the folder that it starts in, and will not start if that sets the likes of BROWSER.
          inHome: true,
          env: {
            DEEPSEEK_BASE_URL: url,
            DEEPSEEK_API_KEY: key,
            DSH_TELEMETRY_DISABLED: "1",
            // Our sandbox is the boundary. Its own would have to start inside ours.
            DSH_PERMISSION_MODE: "danger-full-access",
          },
          files: DSH_FILES,
        }),
      };
      const narration = new Narration(turn.report, clone.folder, DSH_TOOLS);
      const setUp = { cwd: clone.folder, provider: "deepseek-official", model: settings.model };
      return withProgram(launch, turn, clone, (program) =>
        converse(program, setUp, turn, narration).finally(() => narration.close()),
      );
    },
  };
}

async function converse(
  program: Program,
  setUp: object,
  turn: AgentTurn,
  narration: Narration,
): Promise<TurnOutcome> {
  // Each is sent once, so its name can be its id.
  const send = (method: string, params: object) =>
    program.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
  const sessionId = randomUUID();
  let ending: TurnEnd | undefined;

  send("initialize", setUp);
  for await (const line of program.messages()) {
    const message = dshMessageSchema.parse(line);
    if (!message) continue;
    switch (message.method) {
      // The answer to the prompt is a mere receipt, and events come before it.
      case undefined:
        if (message.error) throw program.failed(`It refused ${message.id}: ${message.error.message}`);
        if (message.id === "initialize")
          send("session/prompt", { sessionId, contentBlocks: [{ type: "text", text: turn.message }] });
        break;
      case "session.event": {
        const { event, sessionId: from } = message.params;
        narrate(event, from, from === sessionId, narration);
        if (event.type === "turn/end" && from === sessionId) ending = event.data.reason;
        break;
      }
      // It goes idle after a failure too, so only the turn's end says how it went.
      case "session.status":
        if (!ending || message.params.sessionId !== sessionId || message.params.status !== "idle") break;
        if (ending.kind === "completed")
          return { kind: "finished", message: narration.message, session: null };
        throw program.failed(
          ending.error.message || ENDINGS.get(ending.kind) || `Its turn ended as ${ending.kind}.`,
        );
    }
  }
  throw await program.endedEarly();
}
