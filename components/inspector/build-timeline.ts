import { formatCount, formatDuration, formatNumber } from "@/components/ui/format";
import type { EventData, RunEvent, ToolCall } from "@/server/runtime/events";

/** One line of the timeline: a moment, or a piece of work from its start to its end. */
export interface Span {
  /** That of its first event. */
  seq: number;
  kind: "run" | "step" | "model" | "tool" | "question" | "todos" | "check";
  title: string;
  summary: string;
  /** Null for a moment that neither succeeds nor fails. */
  status: "running" | "done" | "failed" | "interrupted" | "cancelled" | null;
  depth: 0 | 1 | 2;
  start: number;
  /** Null while it runs. */
  end: number | null;
  events: RunEvent[];
  call?: ToolCall;
  /** What a tool call last said of its progress. */
  progress?: EventData<"tool.progress">;
}

const QUESTION = "question ";
const DEPTHS: Record<Span["kind"], Span["depth"]> = {
  run: 0,
  step: 0,
  model: 0,
  check: 0,
  tool: 1,
  todos: 1,
  question: 2,
};

function failureSummary({ error, retryInMs }: EventData<"model.failed" | "question.failed">): string {
  return (retryInMs === null ? "" : `Retry in ${formatDuration(retryInMs)}. `) + error.message;
}

function tokensSummary({ usage }: EventData<"model.finished" | "question.finished">): string {
  return `${formatNumber(usage.inputTokens + usage.outputTokens)} tokens`;
}

/** Pairs each start with its end. Every event is in exactly one span, and spans are in order of their start. */
export function buildTimeline(events: RunEvent[]): Span[] {
  const timeline = new Timeline();
  for (const event of events) timeline.add(event);
  return timeline.spans;
}

class Timeline {
  readonly spans: Span[] = [];
  /** Work that has started and not ended: a tool call or question under its key, or the model call, step or check. */
  private readonly open = new Map<string, Span>();
  private readonly calls = new Map<string, ToolCall>();
  private readonly attempts = new Map<string, number>();
  private readonly questionNumbers = new Map<string, number>();
  private stepTitles = new Map<string, string>();
  private unanswered = new Set<string>();
  private worker: "none" | "holding" | "released" = "none";

  add(event: RunEvent): unknown {
    switch (event.type) {
      case "run.created":
        this.stepTitles = new Map(event.data.plan.map(({ id, title }) => [id, title]));
        return this.moment(event, "run", "Run created", `${event.data.planner} planner`);
      case "run.claimed": {
        const title = { none: "Started", released: "Resumed", holding: "Restarted after a crash" }[
          this.worker
        ];
        const status = this.worker === "holding" ? "interrupted" : null;
        this.worker = "holding";
        // A step outlives a restart: its calls are made again.
        this.interrupt(event, "interrupted", "step");
        return this.moment(event, "run", title, "", status);
      }
      case "run.released":
        this.worker = "released";
        this.interrupt(event, "interrupted", "step");
        return this.moment(event, "run", "Put back in the queue");
      case "step.planned":
        this.expect(event.data.calls);
        this.begin(event, "step", "step", this.stepTitles.get(event.data.step) ?? event.data.step);
        return this.settleStep(event);
      case "model.started":
        return this.begin(
          event,
          "model",
          "model",
          this.attempt(`turn ${event.data.turn}`, `Model turn ${event.data.turn}`),
        );
      case "model.failed":
        return this.finish(
          event,
          "model",
          "model",
          `Model turn ${event.data.turn}`,
          "failed",
          failureSummary(event.data),
        );
      case "model.finished": {
        const { turn, calls, cutOff } = event.data;
        this.expect(calls);
        const reply = cutOff
          ? "cut off"
          : calls.length > 0
            ? formatCount(calls.length, "call")
            : "says it is done";
        return this.finish(
          event,
          "model",
          "model",
          `Model turn ${turn}`,
          "done",
          `${reply} · ${tokensSummary(event.data)}`,
        );
      }
      case "tool.started": {
        const id = `call ${event.data.key}`;
        return Object.assign(this.begin(event, id, "tool", this.attempt(id, event.data.tool)), {
          call: this.calls.get(event.data.key),
        });
      }
      case "tool.progress": {
        const span = this.open.get(`call ${event.data.key}`);
        span?.events.push(event);
        return Object.assign(span ?? this.moment(event, "tool", "Progress"), {
          summary: event.data.doing,
          progress: event.data,
        });
      }
      case "question.started": {
        const { key } = event.data;
        const number = this.questionNumbers.get(key) ?? this.questionNumbers.size + 1;
        this.questionNumbers.set(key, number);
        return this.begin(
          event,
          QUESTION + key,
          "question",
          this.attempt(QUESTION + key, `Model call ${number}`),
        );
      }
      case "question.failed":
        return this.finish(
          event,
          QUESTION + event.data.key,
          "question",
          "Model call",
          "failed",
          failureSummary(event.data),
        );
      case "question.finished": {
        const summary = `${event.data.cutOff ? "cut off · " : ""}${tokensSummary(event.data)}`;
        return this.finish(event, QUESTION + event.data.key, "question", "Model call", "done", summary);
      }
      case "tool.finished":
      case "tool.failed": {
        const { key, tool } = event.data;
        const span =
          event.type === "tool.failed"
            ? this.finish(event, `call ${key}`, "tool", tool, "failed", event.data.error.message)
            : this.finish(
                event,
                `call ${key}`,
                "tool",
                tool,
                "done",
                event.data.files.map(({ path }) => path).join(", "),
              );
        span.call = this.calls.get(key);
        this.unanswered.delete(key);
        // Questions that were still out when their call ended get no end of their own.
        for (const id of this.open.keys()) if (id.startsWith(QUESTION)) this.close(id, event, "interrupted");
        return this.settleStep(event);
      }
      case "todos.updated": {
        const { todos } = event.data;
        const done = todos.filter(({ status }) => status === "done").length;
        return this.moment(event, "todos", "Todos updated", `${done} of ${todos.length} done`);
      }
      case "check.started":
        return this.begin(event, "check", "check", "Check the documents");
      case "check.finished": {
        const { total } = event.data;
        const summary = total === 0 ? "passed" : formatCount(total, "finding");
        return this.finish(
          event,
          "check",
          "check",
          "Check the documents",
          total === 0 ? "done" : "failed",
          summary,
        );
      }
      case "run.succeeded":
        return this.moment(event, "run", "Run succeeded", "", "done");
      case "run.failed":
      case "run.timed_out":
        this.interrupt(event, "interrupted");
        return this.moment(
          event,
          "run",
          event.type === "run.failed" ? "Run failed" : "Run timed out",
          event.data.error.message,
          "failed",
        );
      case "run.cancelled":
        this.interrupt(event, "cancelled");
        return this.moment(event, "run", "Run cancelled", `by ${event.data.by}`, "cancelled");
      default:
        return this.moment(event, "run", event.type);
    }
  }

  private moment(
    event: RunEvent,
    kind: Span["kind"],
    title: string,
    summary = "",
    status: Span["status"] = null,
  ): Span {
    const at = Date.parse(event.at);
    const span: Span = {
      seq: event.seq,
      kind,
      title,
      summary,
      status,
      depth: DEPTHS[kind],
      start: at,
      end: at,
      events: [event],
    };
    this.spans.push(span);
    return span;
  }

  private begin(event: RunEvent, id: string, kind: Span["kind"], title: string): Span {
    const span = this.moment(event, kind, title, "", "running");
    span.end = null;
    this.open.set(id, span);
    return span;
  }

  /** An end may have no start, as when a call is refused before it runs. */
  private finish(
    event: RunEvent,
    id: string,
    kind: Span["kind"],
    title: string,
    status: Span["status"],
    summary: string,
  ): Span {
    const span = this.open.get(id);
    if (!span) return this.moment(event, kind, title, summary, status);
    this.close(id, event, status);
    span.summary = summary;
    span.events.push(event);
    return span;
  }

  private close(id: string, event: RunEvent, status: Span["status"]) {
    const span = this.open.get(id);
    if (span) Object.assign(span, { status, end: Date.parse(event.at) });
    this.open.delete(id);
  }

  private interrupt(event: RunEvent, status: Span["status"], except?: string) {
    for (const id of this.open.keys()) if (id !== except) this.close(id, event, status);
  }

  private expect(calls: ToolCall[]) {
    for (const call of calls) this.calls.set(call.key, call);
    this.unanswered = new Set(calls.map(({ key }) => key));
  }

  /** A step has no end event: it ends with its last call, or with one that fails. */
  private settleStep(event: RunEvent) {
    if (event.type === "tool.failed") this.close("step", event, "failed");
    else if (this.unanswered.size === 0) this.close("step", event, "done");
  }

  private attempt(id: string, title: string): string {
    const attempt = (this.attempts.get(id) ?? 0) + 1;
    this.attempts.set(id, attempt);
    return attempt === 1 ? title : `${title}, attempt ${attempt}`;
  }
}
