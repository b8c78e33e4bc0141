import { formatCount } from "@/components/ui/format";
import type { RunEvent, ToolCall } from "@/server/runtime/events";
import { callId, type Span, type Spans } from "./spans";
import { failureSummary, tokensSummary } from "./summaries";

type CallEvent = Extract<RunEvent, { type: `${"step" | "tool" | "children"}.${string}` }>;

interface Attempt {
  id: string;
  span: Span;
  unanswered: Set<string>;
}

/** The lines for steps, their tool calls and child runs. */
export class Calls {
  /** `under` is the line of the step or the turn that proposed the call. */
  private readonly calls = new Map<
    string,
    { call: ToolCall; under?: Span; turnSeq?: number; step?: Attempt }
  >();
  /** Each step's latest attempt, until it is recorded as failed. */
  private readonly steps = new Map<string, Attempt>();
  private awaited: { call: ToolCall } | undefined;

  constructor(private readonly spans: Spans) {}

  /** Takes in what others' events say of a call: that a model proposed it, or that a person edited it. */
  notice({ seq, type, data }: RunEvent): void {
    if (type === "model.finished") this.expect(data.calls, this.spans.holding(seq));
    if (type === "agent.finished") this.expect(data.calls, undefined);
    if (type === "run.waiting" && data.for === "approval") this.awaited = this.calls.get(data.key);
    if (type === "run.resumed" && data.answer?.kind === "allow" && data.answer.arguments && this.awaited)
      this.awaited.call = { ...this.awaited.call, arguments: data.answer.arguments };
  }

  add(event: CallEvent): unknown {
    const { spans } = this;
    switch (event.type) {
      case "step.planned": {
        const { step, calls } = event.data;
        const id = `step ${step}`;
        const span = spans.begin(event, id, { kind: "step", title: this.nextAttempt(step) });
        const attempt = { id, span, unanswered: new Set(calls.map(({ key }) => key)) };
        this.steps.set(step, attempt);
        this.expect(calls, span, attempt);
        return this.settle(event, attempt);
      }
      case "step.failed": {
        const { step } = event.data;
        const failure = { status: "failed", summary: failureSummary(event.data) } as const;
        const span = this.steps.get(step)?.span;
        this.steps.delete(step);
        // A step can fail while its calls are still being worked out.
        if (!span) return spans.moment(event, { kind: "step", title: this.nextAttempt(step), ...failure });
        return spans.extend(span, event, failure);
      }
      case "tool.started": {
        const { key, tool } = event.data;
        const id = callId(key);
        const paused = spans.open.get(id);
        if (paused) return spans.extend(paused, event, { status: "running" });
        const { call, under, turnSeq } = this.calls.get(key) ?? {};
        const title = spans.attempt(id, tool);
        return spans.begin(event, id, { kind: "tool", title, tool, call, under, turnSeq });
      }
      case "tool.progress": {
        const said = { summary: event.data.doing, progress: event.data };
        const span = spans.open.get(callId(event.data.key));
        if (!span) return spans.moment(event, { kind: "tool", title: "Progress", ...said });
        return spans.extend(span, event, said);
      }
      case "tool.finished":
        return this.end(event, "done", event.data.files.map(({ path }) => path).join(", "));
      case "tool.failed":
        return this.end(event, "failed", event.data.error.message);
      case "children.started": {
        const { key, runs } = event.data;
        const span = spans.begin(event, `children ${key}`, {
          kind: "children",
          title: formatCount(runs.length, "child run"),
          summary: runs.map(({ title }) => title).join(", "),
          status: "waiting",
          under: spans.open.get(callId(key)),
        });
        for (const { id, title } of runs) spans.childRun(span, id, title);
        return span;
      }
      case "children.finished":
        return spans.finish(event, `children ${event.data.key}`, {
          kind: "children",
          title: "Child runs",
          summary: tokensSummary(event.data.spent),
          status: "done",
        });
      default:
        return event satisfies never;
    }
  }

  private expect(calls: ToolCall[], under: Span | undefined, step?: Attempt): void {
    const turnSeq = step ? undefined : under?.seq;
    for (const call of calls) this.calls.set(call.key, { call, under, turnSeq, step });
  }

  private end(
    event: Extract<CallEvent, { type: "tool.finished" | "tool.failed" }>,
    status: Span["status"],
    summary: string,
  ): void {
    const { key, tool } = event.data;
    const { call, under, turnSeq, step } = this.calls.get(key) ?? {};
    this.spans.finish(event, callId(key), {
      kind: "tool",
      title: tool,
      tool,
      call,
      under,
      turnSeq,
      status,
      summary,
    });
    // Questions that were still out when their call ended get no end of their own.
    this.spans.closeAll(
      event,
      "interrupted",
      ({ events: [first] }) => first?.type === "question.started" && first.data.call === key,
    );
    step?.unanswered.delete(key);
    if (step) this.settle(event, step);
  }

  /** A step that succeeds has no end event: it ends with its last call. */
  private settle(event: RunEvent, { id, unanswered }: Attempt): void {
    if (event.type === "tool.failed") this.spans.close(event, id, "failed");
    else if (unanswered.size === 0) this.spans.close(event, id, "done");
  }

  private nextAttempt(step: string): string {
    return this.spans.attempt(`step ${step}`, this.spans.stepTitle(step));
  }
}
