// A service elsewhere could neither see the clone nor be confined, so each turn starts one in the sandbox.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { inPackage } from "../../package-root";
import type { AgentRuntime } from "./agent-runtime";
import { BadAnswer, eventsFor, freePort, type Service, untilServing } from "./agentscope-client";
import { AGENTSCOPE_TOOLS, agentscopeEventSchema, narrate } from "./agentscope-events";
import { type AgentscopeSection, READY_MADE } from "./agentscope-settings";
import { Narration } from "./narration";
import { configured, type Launch, type Program, withProgram } from "./program";
import type { WithKey } from "./program-settings";
import { programStatus } from "./program-status";

const SHIPPED = inPackage("server", "agents", "runtimes", "agentscope-service");
/** The sandbox does not see RunLens's own files, so it gets a copy in its home. */
const COPY = ".runlens/service.py";

const AGENTSCOPE = {
  id: "agentscope",
  title: "AgentScope",
  install: `Make a Python environment with the packages of ${path.join(SHIPPED, "requirements.txt")}.`,
} as const;

export function agentscope(section: WithKey<AgentscopeSection> | undefined): AgentRuntime {
  return {
    id: AGENTSCOPE.id,
    title: AGENTSCOPE.title,
    status: () => programStatus({ ...AGENTSCOPE, canResume: keepsSessions(section) }, section),
    async takeTurn(turn, clone) {
      const settings = configured(AGENTSCOPE, section);
      const service = { port: await freePort(), token: randomUUID() };
      const files = { [COPY]: await readFile(path.join(SHIPPED, "service.py"), "utf8") };
      const launch: Launch = {
        ...AGENTSCOPE,
        settings,
        api: "chat",
        with: ({ url, key }) => ({
          command: settings.command.map((word) => (word === READY_MADE ? path.join(clone.home, COPY) : word)),
          serves: service.port,
          env: {
            RUNLENS_SERVICE_PORT: String(service.port),
            RUNLENS_SERVICE_TOKEN: service.token,
            RUNLENS_MODEL: settings.model,
            RUNLENS_MODEL_URL: `${url}/v1`,
            RUNLENS_MODEL_KEY: key,
          },
          files,
        }),
      };
      const session = turn.session ?? randomUUID();
      const narration = new Narration(turn.report, clone.folder, AGENTSCOPE_TOOLS);
      return withProgram(launch, turn, clone, async (program) => {
        program.ignoreOutput();
        const gone = new AbortController();
        void program.ended.then(() => gone.abort());
        await started(program, service, settings.startSeconds, gone.signal);
        // A service that has gone breaks the stream off itself, after all that it had sent.
        const events = eventsFor(service, turn.message, session, turn.signal);
        await follow(program, events, narration).finally(() => narration.close());
        return {
          kind: "finished",
          message: narration.message,
          session: keepsSessions(section) ? session : null,
        };
      });
    },
  };
}

/** The protocol cannot tell. A service that had forgotten would get a follow-up without its task. */
const keepsSessions = (section: AgentscopeSection | undefined) =>
  section?.keepsSessions ?? section?.command.includes(READY_MADE) ?? true;

async function started(program: Program, service: Service, seconds: number, gone: AbortSignal) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  try {
    await untilServing(service, AbortSignal.any([gone, late.signal]));
  } catch {
    if (gone.aborted) throw await program.endedEarly();
    throw program.failed(
      `Its service did not answer in ${seconds} s (agents.agentscope.startSeconds). It must listen on 127.0.0.1, at RUNLENS_SERVICE_PORT.`,
    );
  } finally {
    clearTimeout(timer);
  }
}

async function follow(program: Program, events: AsyncIterable<unknown>, narration: Narration): Promise<void> {
  try {
    for await (const each of events) {
      const event = agentscopeEventSchema.parse(each);
      if (event?.object === "message") narrate(event, narration);
      if (event?.object !== "response") continue;
      if (event.status === "completed") return;
      throw new BadAnswer(event.error.message || `Its response ended as ${event.status}.`);
    }
  } catch (error) {
    if (error instanceof BadAnswer) throw program.failed(error.message);
    // The connection broke. The program's ending says why.
    if (!(error instanceof Error && "code" in error)) throw error;
  }
  throw await program.endedEarly();
}
