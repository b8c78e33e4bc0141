import { limitChanges } from "@/components/runs/limits";
import type { Answer, Limits, RunBrief, RunEvent, Wait } from "@/server/runtime/events";
import type { Spans } from "./spans";

type LifecycleEvent = Extract<RunEvent, { type: `run.${string}` }>;

const WAIT = "wait";
const CLAIMS = { nobody: "Started", holding: "Restarted after a crash", free: "Taken up again" };

/** The lines for a run's starts, waits and ends. */
export class Lifecycle {
  private worker: keyof typeof CLAIMS = "nobody";
  private limits: Limits;

  constructor(
    private readonly spans: Spans,
    private readonly brief: RunBrief,
  ) {
    this.limits = brief.limits;
  }

  add(event: LifecycleEvent): unknown {
    const { spans, worker } = this;
    if (event.type !== "run.created") this.worker = event.type === "run.claimed" ? "holding" : "free";
    switch (event.type) {
      case "run.created":
        return spans.moment(event, {
          kind: "run",
          title: "Run created",
          summary: `${event.data.planner} planner`,
        });
      case "run.forked":
        spans.closeAll(event, "interrupted");
        return spans.moment(event, { kind: "run", title: "Forked here", summary: `by ${event.data.by}` });
      case "run.claimed":
        spans.close(event, WAIT, "done");
        this.interrupt(event);
        for (const span of spans.open.values()) if (span.kind === "step") span.status = "running";
        return spans.moment(event, {
          kind: "run",
          title: CLAIMS[worker],
          status: worker === "holding" ? "interrupted" : null,
        });
      case "run.released":
        this.interrupt(event);
        return spans.moment(event, { kind: "run", title: "Put back in the queue" });
      case "run.waiting":
        for (const span of spans.open.values()) span.status = "waiting";
        return spans.begin(event, WAIT, { kind: "wait", status: "waiting", ...this.describe(event.data) });
      case "run.resumed": {
        const { by, answer, limits } = event.data;
        const summary = [whatWasDone(answer, by), ...limitChanges(this.limits, limits)].join(" · ");
        this.limits = limits;
        const answered = answer?.kind === "deny" ? "denied" : "done";
        const status = spans.open.has(WAIT) ? answered : null;
        return spans.finish(event, WAIT, { kind: "run", title: "Run resumed", status, summary });
      }
      case "run.succeeded":
        return spans.moment(event, { kind: "run", title: "Run succeeded", status: "done" });
      case "run.failed":
      case "run.timed_out": {
        spans.closeAll(event, "interrupted");
        const title = event.type === "run.failed" ? "Run failed" : "Run timed out";
        return spans.moment(event, {
          kind: "run",
          title,
          summary: event.data.error.message,
          status: "failed",
        });
      }
      case "run.cancelled": {
        spans.closeAll(event, "cancelled");
        const summary = `by ${event.data.by}`;
        return spans.moment(event, { kind: "run", title: "Run cancelled", summary, status: "cancelled" });
      }
      default:
        return event satisfies never;
    }
  }

  /** A step outlives its worker, since its calls are made again. So does a call that only waits. */
  private interrupt(event: RunEvent): void {
    this.spans.closeAll(event, "interrupted", ({ kind, status }) => kind !== "step" && status === "running");
  }

  private describe(wait: Wait): { title: string; summary?: string } {
    switch (wait.for) {
      case "approval":
        return { title: `Permission for ${wait.tool}`, summary: wait.description };
      case "answer":
        return { title: "Question for a person", summary: wait.question };
      case "retry": {
        const step = this.brief.plan.find(({ id }) => id === wait.step)?.title ?? wait.step;
        return { title: `Help with “${step}”`, summary: wait.error.message };
      }
      case "time":
        return {
          title: "Wait for the provider",
          summary: `until ${new Date(wait.until).toLocaleTimeString("en")}`,
        };
      case "children":
        return { title: "Wait for the child runs" };
    }
  }
}

export function whatWasDone(answer: Answer | null, by: string): string {
  switch (answer?.kind) {
    case "text":
      return `answered by ${by}`;
    case "allow":
      return `${answer.arguments ? "edited and allowed" : "allowed"} by ${by}`;
    case "deny":
      return `denied by ${by}`;
    case undefined:
      return `at the request of ${by}`;
  }
}
