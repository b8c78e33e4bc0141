import type { EventData, RunEvent, ToolCall } from "@/server/runtime/events";

/** One line of the timeline: a moment, or a piece of work from its start to its end. */
export interface Span {
  /** That of its first event. */
  seq: number;
  kind: "run" | "wait" | "step" | "model" | "tool" | "question" | "children" | "note" | "check";
  title: string;
  summary: string;
  /** Null for a moment that neither succeeds nor fails. */
  status: "running" | "waiting" | "done" | "denied" | "failed" | "interrupted" | "cancelled" | null;
  depth: 0 | 1 | 2;
  start: number;
  /** Null while it runs or waits. */
  end: number | null;
  events: RunEvent[];
  call?: ToolCall;
  /** What a tool call last said of its progress. */
  progress?: EventData<"tool.progress">;
  /** The name of the model that was asked. */
  model?: string;
}

type Opening = Pick<Span, "kind" | "title"> & Partial<Span> & { under?: Span };
type Ending = Pick<Span, "kind" | "title" | "status" | "summary"> & Partial<Span>;

/** The spans so far. Those that have not ended are found by an id of the caller's choosing. */
export class Spans {
  readonly open = new Map<string, Span>();
  private readonly roots: Span[] = [];
  private readonly beneath = new Map<Span, Span[]>();
  private readonly attempts = new Map<string, number>();
  /** When the run last stopped or started. Later work is not listed above that line. */
  private lastBreak = 0;

  /** In order of their start, except that steps which overlap each keep their own work beneath them. */
  list(spans = this.roots): Span[] {
    return spans.flatMap((span) => [span, ...this.list(this.beneath.get(span) ?? [])]);
  }

  moment(event: RunEvent, { under, ...given }: Opening): Span {
    const { seq } = event;
    const start = Date.parse(event.at);
    const span: Span = {
      seq,
      summary: "",
      status: null,
      depth: 0,
      start,
      end: start,
      events: [event],
      ...given,
    };
    if (span.kind === "run" || span.kind === "wait") this.lastBreak = seq;
    if (under && under.seq > this.lastBreak) this.childrenOf(under).push(span);
    else this.roots.push(span);
    return span;
  }

  begin(event: RunEvent, id: string, opening: Opening): Span {
    const span = this.moment(event, { status: "running", end: null, ...opening });
    this.open.set(id, span);
    return span;
  }

  /** An end may have no start, and is then a moment. */
  finish(event: RunEvent, id: string, ending: Ending): Span {
    const span = this.close(event, id, ending.status);
    if (!span) return this.moment(event, ending);
    span.summary = ending.summary;
    span.events.push(event);
    return span;
  }

  /** Ends a span at the time of an event that belongs to another. */
  close(event: RunEvent, id: string, status: Span["status"]): Span | undefined {
    const span = this.open.get(id);
    this.open.delete(id);
    return span && Object.assign(span, { status, end: Date.parse(event.at) });
  }

  closeAll(event: RunEvent, status: Span["status"], which: (span: Span) => boolean = () => true): void {
    for (const [id, span] of this.open) if (which(span)) this.close(event, id, status);
  }

  /** Counts an attempt at `id`, and numbers the title from the second. */
  attempt(id: string, title: string): string {
    const attempt = (this.attempts.get(id) ?? 0) + 1;
    this.attempts.set(id, attempt);
    return attempt === 1 ? title : `${title}, attempt ${attempt}`;
  }

  private childrenOf(span: Span): Span[] {
    const children = this.beneath.get(span) ?? [];
    this.beneath.set(span, children);
    return children;
  }
}

export function callId(key: string | null): string {
  return `call ${key}`;
}
