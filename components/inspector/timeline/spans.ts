import type { EventData, RunBrief, RunEvent, ToolCall } from "@/server/runtime/events";
import type { TimeUse } from "./time-use";

/** One line of the timeline: a moment, or a piece of work from its start to its end. */
export interface Span {
  /** The run whose journal holds its events. */
  runId: string;
  /** That of its first event. */
  seq: number;
  kind: "run" | "wait" | "step" | "model" | "agent" | "tool" | "question" | "children" | "note" | "check";
  title: string;
  summary: string;
  /** Null for a moment that neither succeeds nor fails. */
  status: "running" | "waiting" | "done" | "denied" | "failed" | "interrupted" | "cancelled" | null;
  start: number;
  /** Null while it runs or waits. */
  end: number | null;
  /** In outline: long texts are cut short. */
  events: RunEvent[];
  parent: Span | undefined;
  children: Span[];
  depth: number;
  /** Its place among its parent's children, from 1. */
  position: number;
  /** What its time counts as. Unset for a moment, and for a line that only groups others. */
  use?: TimeUse;
  /** Set if it came with a fork's copy of another run. */
  reused?: boolean;
  tool?: string;
  call?: ToolCall;
  /** The first event of the model's turn that proposed the call. */
  turnSeq?: number;
  /** The run's waits while this call was open. */
  waits?: Span[];
  /** What a tool call last said of its progress. */
  progress?: EventData<"tool.progress">;
  /** What a start or a stop meant for the run's work. */
  explanation?: string;
  /** The name of the model that was asked. */
  model?: string;
}

type Opening = Pick<Span, "kind" | "title"> & Partial<Span> & { under?: Span };
type Ending = Opening & Pick<Span, "status" | "summary">;

const USE_OF: Partial<Record<Span["kind"], TimeUse>> = {
  model: "model",
  question: "model",
  agent: "agent",
  tool: "tool",
  check: "tool",
  children: "children",
};

/** A span with no events yet, as the last child of `parent`. */
export function newSpan(
  parent: Span | undefined,
  given: Opening & Pick<Span, "runId" | "seq" | "start">,
): Span {
  const span: Span = {
    summary: "",
    status: null,
    end: given.start,
    events: [],
    parent,
    children: [],
    depth: parent ? parent.depth + 1 : -1,
    position: (parent?.children.length ?? 0) + 1,
    use: USE_OF[given.kind],
    reused: parent?.reused,
    ...given,
  };
  parent?.children.push(span);
  return span;
}

/** Whether it is the line for a child run, beneath which are that run's own. */
export function isChildRun(span: Span): boolean {
  return span.parent !== undefined && span.parent.runId !== span.runId;
}

/** One run's spans so far, beneath `root`. Those that have not ended are found by an id of the caller's choosing. */
export class Spans {
  readonly open = new Map<string, Span>();
  readonly childRuns: Span[] = [];
  /** Those that were ended for want of a worker, whose own end the next worker may yet record. */
  private readonly cutShort = new Map<string, Span>();
  private readonly bySeq: Span[] = [];
  private readonly attempts = new Map<string, number>();
  /** When the run last stopped or started. Later work is not listed above that line. */
  private lastBreak = 0;

  constructor(
    private readonly root: Span,
    /** As it stands at the latest event. */
    public brief: RunBrief,
  ) {}

  holding(seq: number): Span | undefined {
    return this.bySeq[seq - 1];
  }

  moment(event: RunEvent, { under, ...given }: Opening): Span {
    const { seq } = event;
    const at = Date.parse(event.at);
    if (given.kind === "run" || (given.kind === "wait" && !under)) this.lastBreak = seq;
    const parent = under && under.seq > this.lastBreak ? under : this.root;
    return this.extend(newSpan(parent, { runId: this.root.runId, seq, start: at, end: at, ...given }), event);
  }

  begin(event: RunEvent, id: string, opening: Opening): Span {
    this.close(event, id, "cancelled");
    const span = this.moment(event, { status: "running", end: null, ...opening });
    this.open.set(id, span);
    return span;
  }

  extend(span: Span, event: RunEvent, changes?: Partial<Span>): Span {
    span.events.push(event);
    this.bySeq[event.seq - 1] = span;
    return Object.assign(span, changes);
  }

  /** An end may have no start, and is then a moment. */
  finish(event: RunEvent, id: string, ending: Ending): Span {
    const cutShort = ending.status === "interrupted" ? this.cutShort.get(id) : undefined;
    const span = this.close(event, id, ending.status) ?? cutShort;
    this.cutShort.delete(id);
    return span ? this.extend(span, event, { summary: ending.summary }) : this.moment(event, ending);
  }

  /** Ends a span at the time of an event that belongs to another. */
  close(event: RunEvent, id: string, status: Span["status"]): Span | undefined {
    const span = this.open.get(id);
    this.open.delete(id);
    if (span && status === "interrupted") this.cutShort.set(id, span);
    return span && Object.assign(span, { status, end: Date.parse(event.at) });
  }

  closeAll(event: RunEvent, status: Span["status"], which: (span: Span) => boolean = () => true): Span[] {
    return [...this.open].flatMap(([id, span]) => (which(span) && this.close(event, id, status)) || []);
  }

  /** Adds the line that a child run's own timeline fills in. */
  childRun(parent: Span, runId: string, title: string): void {
    this.childRuns.push(newSpan(parent, { runId, seq: 1, kind: "children", title, start: parent.start }));
  }

  /** All that has ended so far was another run's work. */
  fork(brief: RunBrief): void {
    const reuse = (span: Span) => {
      span.reused = span.end !== null;
      span.children.forEach(reuse);
    };
    this.root.children.forEach(reuse);
    this.brief = brief;
  }

  stepTitle(step: string): string {
    return this.brief.plan.find(({ id }) => id === step)?.title ?? step;
  }

  /** Counts an attempt at `id`, and numbers the title from the second. */
  attempt(id: string, title: string): string {
    const attempt = (this.attempts.get(id) ?? 0) + 1;
    this.attempts.set(id, attempt);
    return attempt === 1 ? title : `${title}, attempt ${attempt}`;
  }
}

export function callId(key: string | null): string {
  return `call ${key}`;
}
