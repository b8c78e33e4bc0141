import { formatCount } from "@/components/ui/format";
import { type RunBrief, type RunEvent, type RunStatus, statusAfter } from "@/server/runtime/events";
import { AgentTurns } from "./timeline/agent-turns";
import { Calls } from "./timeline/calls";
import { Lifecycle } from "./timeline/lifecycle";
import { Requests } from "./timeline/requests";
import { newSpan, type Span, Spans } from "./timeline/spans";
import { Clock } from "./timeline/time-use";

export type { Span };

const SHOWN_AS: Record<RunStatus, Span["status"]> = {
  queued: "waiting",
  running: "running",
  waiting_input: "waiting",
  waiting_approval: "waiting",
  succeeded: "done",
  failed: "failed",
  timed_out: "failed",
  cancelled: "cancelled",
};

/** The span that stands for a whole run, and has its lines as children. */
export function rootSpan(runId: string): Span {
  return newSpan(undefined, { runId, seq: 1, kind: "run", title: "Run", start: 0 });
}

/** Grows a run's tree beneath `root`, an event at a time. Every event is in exactly one span. */
export class Timeline {
  readonly spans: Spans;
  readonly clock: Clock;
  /** The names of the tools that were called. */
  readonly tools = new Set<string>();
  private readonly lifecycle: Lifecycle;
  private readonly calls: Calls;
  private readonly requests: Requests;
  private readonly agentTurns: AgentTurns;

  constructor(
    readonly root: Span,
    created: RunEvent & { data: RunBrief },
  ) {
    Object.assign(root, { start: Date.parse(created.at), events: [created] });
    this.spans = new Spans(root, created.data);
    this.clock = new Clock(root.start, this.spans.open);
    this.lifecycle = new Lifecycle(this.spans);
    this.calls = new Calls(this.spans);
    this.requests = new Requests(this.spans);
    this.agentTurns = new AgentTurns(this.spans);
  }

  /** Takes every event in order, the first included. */
  add(event: RunEvent): void {
    const previousAt = this.clock.at;
    this.clock.reach(event);
    this.requests.endWait(event, previousAt);
    // A child run's own line stands for its creation.
    if (event.seq > 1 || !this.root.parent) this.place(event, previousAt);
    this.calls.notice(event);
    if (event.type === "tool.started" || event.type === "tool.failed") this.tools.add(event.data.tool);

    const status = statusAfter(event);
    if (!status) return;
    const { root } = this;
    root.status = SHOWN_AS[status];
    root.end = root.status === "running" || root.status === "waiting" ? null : this.clock.at;
    root.summary = root.end !== null && "error" in event.data ? event.data.error.message : "";
  }

  /** The span that holds an event. */
  holding(seq: number): Span | undefined {
    return seq === 1 && this.root.parent ? this.root : this.spans.holding(seq);
  }

  private place(event: RunEvent, previousAt: number): unknown {
    const { spans } = this;
    if (isOf(event, "run")) return this.lifecycle.add(event, previousAt);
    if (isOf(event, "step", "tool", "children")) return this.calls.add(event);
    if (isOf(event, "model", "question", "memory")) return this.requests.add(event);
    if (isOf(event, "agent")) return this.agentTurns.add(event);
    if (event.type === "todos.updated") {
      const { todos } = event.data;
      const summary = `${todos.filter(({ status }) => status === "done").length} of ${todos.length} done`;
      const under = [...spans.open.values()].findLast(({ kind }) => kind === "tool");
      return spans.moment(event, { kind: "note", title: "Todos updated", summary, under });
    }
    const title = spans.brief.parent?.role === "child" ? "Check the report" : "Check the documents";
    if (event.type === "check.started") return spans.begin(event, "check", { kind: "check", title });
    const { total } = event.data;
    const summary = total === 0 ? "passed" : formatCount(total, "finding");
    return spans.finish(event, "check", { kind: "check", title, summary, status: total ? "failed" : "done" });
  }
}

function isOf<Noun extends string>(
  event: RunEvent,
  ...nouns: Noun[]
): event is Extract<RunEvent, { type: `${Noun}.${string}` }> {
  return nouns.some((noun) => event.type.startsWith(`${noun}.`));
}
