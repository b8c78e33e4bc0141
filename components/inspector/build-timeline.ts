import { formatCount } from "@/components/ui/format";
import type { RunEvent } from "@/server/runtime/events";
import { Calls } from "./timeline/calls";
import { Lifecycle } from "./timeline/lifecycle";
import { Requests } from "./timeline/requests";
import { type Span, Spans } from "./timeline/spans";

export type { Span };

const CHECK = { kind: "check", title: "Check the documents" } as const;

/** Pairs each start with its end. Every event is in exactly one span. */
export function buildTimeline(events: RunEvent[]): Span[] {
  const [first] = events;
  if (first?.type !== "run.created") return [];
  const spans = new Spans();
  const lifecycle = new Lifecycle(spans, first.data);
  const calls = new Calls(spans, first.data);
  const requests = new Requests(spans, first.data);
  const check = first.data.parent?.role === "child" ? { ...CHECK, title: "Check the report" } : CHECK;

  for (const event of events) {
    calls.notice(event);
    if (isOf(event, "run")) lifecycle.add(event);
    else if (isOf(event, "step", "tool", "children")) calls.add(event);
    else if (isOf(event, "model", "question", "memory")) requests.add(event);
    else if (event.type === "check.started") spans.begin(event, "check", check);
    else if (event.type === "check.finished") {
      const { total } = event.data;
      const summary = total === 0 ? "passed" : formatCount(total, "finding");
      spans.finish(event, "check", { ...check, summary, status: total === 0 ? "done" : "failed" });
    } else {
      const { todos } = event.data;
      const summary = `${todos.filter(({ status }) => status === "done").length} of ${todos.length} done`;
      spans.moment(event, { kind: "note", title: "Todos updated", summary, depth: 1 });
    }
  }
  return spans.list();
}

function isOf<Noun extends string>(
  event: RunEvent,
  ...nouns: Noun[]
): event is Extract<RunEvent, { type: `${Noun}.${string}` }> {
  return nouns.some((noun) => event.type.startsWith(`${noun}.`));
}
