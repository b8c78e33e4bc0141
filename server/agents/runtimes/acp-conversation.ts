// One prompt to an ACP agent. It is offered no files and no terminal of ours: it has its own, in the sandbox.
import { setImmediate as nextTick } from "node:timers/promises";
import {
  type AnyMessage,
  type ClientContext,
  client,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type Stream,
} from "@agentclientprotocol/sdk";
import { z } from "zod";
import { AgentError, type AgentTurn, type TurnOutcome } from "../../runtime/agents/ports";
import type { AgentRequest } from "../../runtime/agents/shapes";
import { requestOf } from "./acp-tool-calls";
import { Transcript, UPDATES_READ } from "./acp-transcript";
import type { Program } from "./program";

/** In version 2, the answer to a prompt no longer ends the turn. */
const PROTOCOL_VERSION = 1;
/** How long an agent gets to obey a cancel. */
const CANCEL_MS = 5000;
const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

// The SDK checks what an agent sends unasked, but not its answers.
const initializedSchema = z.object({
  protocolVersion: z.int(),
  agentCapabilities: z.object({ loadSession: z.boolean() }).catch({ loadSession: false }),
});
const createdSchema = z.object({ sessionId: z.string().min(1).max(1000) });
const promptedSchema = z.object({ stopReason: z.string() });

const STOPS: Record<string, string> = {
  max_tokens: "its model ran out of tokens. Give it a smaller task, or a model with a longer context.",
  max_turn_requests: "it reached its own limit of requests, or found that it was going in circles.",
  refusal: "it refused to go on.",
  cancelled: "it cancelled its own turn.",
};

export function converse(program: Program, turn: AgentTurn, folder: string): Promise<TurnOutcome> {
  return new Conversation(program, turn, folder).run();
}

class Conversation {
  private readonly transcript: Transcript;
  /** Set once the prompt is sent. What comes before is a loaded session's history, which the journal has. */
  private sessionId: string | null = null;
  private canLoad = false;
  private asked: AgentRequest | null = null;
  private deadline: NodeJS.Timeout | undefined;

  constructor(
    private readonly program: Program,
    private readonly turn: AgentTurn,
    private readonly folder: string,
  ) {
    this.transcript = new Transcript(turn.report, folder);
  }

  async run(): Promise<TurnOutcome> {
    const { program, transcript } = this;
    try {
      await client({ name: "runlens" })
        .onNotification("session/update", ({ params }) => {
          if (params.sessionId === this.sessionId) transcript.add(params.update);
        })
        .onRequest("session/request_permission", ({ params, agent }) => this.answer(params, agent))
        .connectWith(streamOf(program), (agent) => this.prompt(agent));
    } catch (error) {
      // However it took the cancel, its request stands.
      if (!this.asked) throw await this.explain(error);
    } finally {
      clearTimeout(this.deadline);
      transcript.close();
    }
    await program.end();
    const session = this.canLoad ? this.sessionId : null;
    return this.asked
      ? { kind: "asks", request: this.asked, session }
      : { kind: "finished", message: transcript.message, session };
  }

  private async prompt(agent: ClientContext): Promise<void> {
    const sessionId = await this.open(agent);
    // The SDK may settle a request before it has handed on the updates that came ahead of the answer.
    await nextTick();
    this.sessionId = sessionId;
    const prompt = [{ type: "text" as const, text: this.turn.message }];
    const { stopReason } = promptedSchema.parse(await agent.request("session/prompt", { sessionId, prompt }));
    await nextTick();
    if (stopReason !== "end_turn")
      throw this.program.failed(STOPS[stopReason] ?? `it stopped for ${stopReason}.`);
  }

  private async open(agent: ClientContext): Promise<string> {
    const { protocolVersion, agentCapabilities } = initializedSchema.parse(
      await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} }),
    );
    if (protocolVersion !== PROTOCOL_VERSION)
      throw this.program.failed(
        `it speaks version ${protocolVersion} of ACP, and RunLens version ${PROTOCOL_VERSION}.`,
      );
    this.canLoad = agentCapabilities.loadSession;

    const place = { cwd: this.folder, mcpServers: [] };
    const { session: sessionId } = this.turn;
    if (sessionId === null) return createdSchema.parse(await agent.request("session/new", place)).sessionId;
    // A new session would lack the task: this turn's message holds only what has happened since.
    const lost = (why: string) =>
      new AgentError("session_lost", `The agent cannot load its session: ${why}`, true);
    if (!this.canLoad) throw lost("it no longer offers to.");
    await agent.request("session/load", { ...place, sessionId }).catch((error: Error) => {
      throw lost(wordsOf(error));
    });
    return sessionId;
  }

  private async answer(
    { sessionId, toolCall, options }: RequestPermissionRequest,
    agent: ClientContext,
  ): Promise<RequestPermissionResponse> {
    const call = this.transcript.note(toolCall);
    const request = requestOf(call, this.folder);
    const decision = this.asked ? "ask" : await this.turn.decide(request);
    // Another request may have ended the turn meanwhile.
    if (!this.asked) {
      if (decision !== "ask") {
        // An option that holds for always would keep the agent's later requests from the journal.
        const option = options.find(
          ({ kind }) => kind === (decision === "allow" ? "allow_once" : "reject_once"),
        );
        return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
      }
      this.asked = request;
      this.deadline = setTimeout(() => void this.program.end(), CANCEL_MS);
      // Ahead of the answer, or it would take that for a refusal and ask its model what next.
      await agent.notify("session/cancel", { sessionId });
      await nextTick();
    }
    this.transcript.forget(call);
    return CANCELLED;
  }

  private async explain(error: unknown): Promise<AgentError> {
    if (error instanceof AgentError) return error;
    if (error instanceof z.ZodError)
      return this.program.failed(`its answer is not ACP. ${z.prettifyError(error)}`);
    return error instanceof RequestError ? this.program.failed(wordsOf(error)) : this.program.endedEarly();
  }
}

/** "Internal error" keeps its cause in `data`. */
function wordsOf(error: Error): string {
  const data = error instanceof RequestError && error.data ? ` ${JSON.stringify(error.data)}` : "";
  return error.message + data;
}

const envelopeSchema = z.object({
  jsonrpc: z.literal("2.0"),
  params: z
    .object({ update: z.object({ sessionUpdate: z.string() }) })
    .nullable()
    .catch(null),
});

/** The SDK checks each message, but complains on our console of an agent's logs and of updates newer than itself. */
function isForSdk(message: unknown): message is AnyMessage {
  const { data } = envelopeSchema.safeParse(message);
  return data !== undefined && (!data.params || UPDATES_READ.has(data.params.update.sessionUpdate));
}

function streamOf(program: Program): Stream {
  const messages = program.messages();
  return {
    writable: new WritableStream({
      write: (message) => void program.stdin.write(`${JSON.stringify(message)}\n`),
    }),
    readable: new ReadableStream({
      async pull(stream) {
        let next = await messages.next();
        while (!next.done && !isForSdk(next.value)) next = await messages.next();
        if (isForSdk(next.value)) stream.enqueue(next.value);
        else stream.close();
      },
    }),
  };
}
