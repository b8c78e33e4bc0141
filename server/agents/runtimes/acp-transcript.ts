import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { AgentTurn } from "../../runtime/agents/ports";
import { stepOf } from "./acp-tool-calls";
import { NOT_ENDED, planning, saying } from "./steps";

export const UPDATES_READ = new Set([
  "agent_thought_chunk",
  "agent_message_chunk",
  "tool_call",
  "tool_call_update",
  "plan",
]);

/** Makes whole steps of the pieces in which an ACP agent tells of one prompt. */
export class Transcript {
  /** What it has said since its last tool call began. */
  message = "";
  private thought = "";
  private readonly running = new Map<string, ToolCallUpdate>();

  constructor(
    private readonly report: AgentTurn["report"],
    private readonly folder: string,
  ) {}

  add(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_thought_chunk":
        if (update.content.type === "text") this.thought += update.content.text;
        break;
      case "agent_message_chunk":
        this.reportThought();
        // Gemini CLI marks the start of a reply that replaces one which broke off.
        if (update._meta?.reset === true) this.message = "";
        if (update.content.type === "text") this.message += update.content.text;
        break;
      case "tool_call":
        this.reportWords();
        this.running.set(update.toolCallId, { toolCallId: update.toolCallId });
        this.advance(update);
        break;
      case "tool_call_update":
        if (this.running.has(update.toolCallId)) this.advance(update);
        break;
      case "plan":
        this.report(
          planning(
            update.entries.map((each) => ({ text: each.content, completed: each.status === "completed" })),
          ),
        );
        break;
    }
  }

  /** All that is known of a call, with these fields. An update names only what has changed. */
  note(update: ToolCallUpdate): ToolCallUpdate {
    const { toolCallId } = update;
    if (!this.running.has(toolCallId)) this.reportWords();
    const changes = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const call = { ...this.running.get(toolCallId), ...changes, toolCallId };
    this.running.set(toolCallId, call);
    return call;
  }

  /** For a call that waits for a person, and so has not been made. */
  forget({ toolCallId }: ToolCallUpdate): void {
    this.running.delete(toolCallId);
  }

  close(): void {
    this.reportThought();
    for (const call of this.running.values())
      this.report({ ...stepOf(call, this.folder), detail: NOT_ENDED });
    this.running.clear();
  }

  private advance(update: ToolCallUpdate): void {
    const call = this.note(update);
    if (call.status !== "completed" && call.status !== "failed") return;
    this.forget(call);
    this.report(stepOf(call, this.folder));
  }

  private reportWords(): void {
    if (this.message.trim()) this.report(saying("message", this.message));
    this.message = "";
    this.reportThought();
  }

  private reportThought(): void {
    if (this.thought.trim()) this.report(saying("thought", this.thought));
    this.thought = "";
  }
}
