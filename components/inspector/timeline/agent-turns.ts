import { formatCount } from "@/components/ui/format";
import { type AgentStep, type RunEvent, totalTokens } from "@/server/runtime/events";
import type { Spans } from "./spans";
import { failureSummary, tokensSummary } from "./summaries";

type AgentEvent = Extract<RunEvent, { type: `agent.${string}` }>;

const TURN = "agent";
const TITLES: Record<AgentStep["kind"], string> = {
  message: "Said",
  thought: "Thought",
  command: "Command",
  edit: "Edit",
  read: "Read",
  tool: "Tool",
  warning: "Warning",
};

/** The lines for an outside agent's turns, with what it reported beneath each. */
export class AgentTurns {
  private tokens = 0;

  constructor(private readonly spans: Spans) {}

  add(event: AgentEvent): unknown {
    const { spans } = this;
    // What it reports has no length of its own, and its time is the turn's.
    const within = { under: spans.open.get(TURN), use: undefined };
    const turn = { kind: "agent", title: "Agent turn" } as const;
    switch (event.type) {
      case "agent.started": {
        this.tokens = 0;
        const title = `Agent turn ${event.data.turn}`;
        return spans.begin(event, TURN, {
          ...turn,
          title: spans.attempt(title, title),
          model: spans.brief.model?.name,
        });
      }
      case "agent.reported": {
        const { kind, title: summary, failed } = event.data;
        const isAction = !["message", "thought", "warning"].includes(kind);
        const status = failed ? "failed" : isAction ? "done" : null;
        return spans.moment(event, {
          kind: isAction ? "tool" : "note",
          title: TITLES[kind],
          summary,
          status,
          ...within,
        });
      }
      case "agent.spent":
        this.tokens += totalTokens(event.data.usage);
        return spans.moment(event, {
          kind: "question",
          title: "Model call",
          summary: tokensSummary(event.data.usage),
          ...within,
        });
      case "agent.answered": {
        const { allowed, action: summary } = event.data;
        const title = allowed ? "Request allowed" : "Request denied";
        return spans.moment(event, {
          kind: "note",
          title,
          summary,
          status: allowed ? null : "denied",
          ...within,
        });
      }
      case "agent.saved":
        return spans.moment(event, { kind: "note", title: "Work so far stored", ...within });
      case "agent.finished": {
        const ending = event.data.asks === null ? "hands its work in" : "asks for permission";
        const summary = `${ending} · ${formatCount(this.tokens, "token")}`;
        return spans.finish(event, TURN, { ...turn, status: "done", summary });
      }
      case "agent.failed":
        return spans.finish(event, TURN, { ...turn, status: "failed", summary: failureSummary(event.data) });
      default:
        return event satisfies never;
    }
  }
}
