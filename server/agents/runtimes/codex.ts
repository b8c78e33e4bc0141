import type { AgentTurn, TurnOutcome } from "../../runtime/agents/ports";
import type { AgentRuntime, Clone } from "./agent-runtime";
import { type CodexItem, codexEventSchema, stepOf } from "./codex-events";
import { type CodexSection, codexConfig, KEY_VARIABLE } from "./codex-settings";
import { configured, type Launch, type Program, withProgram } from "./program";
import type { WithKey } from "./program-settings";
import { programStatus } from "./program-status";
import { NOT_ENDED, saying } from "./steps";

const CODEX = {
  id: "codex",
  title: "Codex",
  install: "Install it with `npm install -g @openai/codex`.",
} as const;

/**
 * Our sandbox is the boundary. Codex's own would have to start inside it, would close the network that a task
 * was granted, and reports nothing of the commands that it blocks.
 */
const EXEC = ["exec", "--json", "--strict-config", "--skip-git-repo-check", "-s", "danger-full-access"];

export function codex(section: WithKey<CodexSection> | undefined): AgentRuntime {
  return {
    id: CODEX.id,
    title: CODEX.title,
    status: () => programStatus({ ...CODEX, canResume: true }, section),
    async takeTurn(turn, clone) {
      const settings = configured(CODEX, section);
      const launch: Launch = {
        ...CODEX,
        settings,
        api: "responses",
        with: ({ url, key }) => ({
          command: [...settings.command, ...EXEC, ...(turn.session ? ["resume", turn.session] : []), "-"],
          env: { [KEY_VARIABLE]: key },
          files: { ".codex/config.toml": codexConfig(settings, url) },
        }),
      };
      return withProgram(launch, turn, clone, (program) => follow(program, turn, clone));
    },
  };
}

async function follow(program: Program, turn: AgentTurn, { folder }: Clone): Promise<TurnOutcome> {
  // Codex waits for the end of its input before it starts.
  program.stdin.end(turn.message);
  let session: string | null = null;
  // The last message is the turn's outcome. One is a step only if something follows it.
  let message: string | null = null;
  const reportMessage = () => {
    if (message) turn.report(saying("message", message));
    message = null;
  };
  const running = new Map<string, CodexItem>();
  try {
    for await (const line of program.messages()) {
      const event = codexEventSchema.parse(line);
      switch (event?.type) {
        case "thread.started":
          session = event.thread_id;
          break;
        case "item.started":
          if (event.item.type !== "command_execution") break;
          reportMessage();
          running.set(event.item.id, event.item);
          break;
        case "item.completed": {
          const step = stepOf(event.item, folder);
          // A plan, or a command left running, completes after the last message.
          const isNew = !running.delete(event.item.id) && !["thought", "warning"].includes(step.kind);
          if (isNew) reportMessage();
          if (step.kind === "message") message = step.detail;
          else turn.report(step);
          break;
        }
        // Such as a retry. Only `turn.failed` is a failure.
        case "error":
          turn.report(saying("warning", event.message));
          break;
        case "turn.failed":
          throw program.failed(event.error.message);
        case "turn.completed":
          await program.end();
          return { kind: "finished", message: message ?? "", session };
      }
    }
    // It says of a thread that it cannot find only that it exits.
    throw await program.endedEarly({ passing: turn.session !== null && session === null });
  } finally {
    for (const item of running.values()) turn.report({ ...stepOf(item, folder), detail: NOT_ENDED });
  }
}
