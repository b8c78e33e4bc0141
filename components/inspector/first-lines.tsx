import { Loading } from "@/components/ui/states";
import type { RunEvent } from "@/server/runtime/events";
import { rootSpan, Timeline } from "./build-timeline";
import { ROW_HEIGHT, SpanRow } from "./span-row";
import { Axis, Viewport } from "./timeline/axis";
import { rowsOf } from "./timeline/rows";

/** The start of the timeline, which comes in the page's HTML and so shows before any script has run. */
export function FirstLines({ runId, events }: { runId: string; events: RunEvent[] }) {
  const [first] = events;
  if (first?.type !== "run.created") return <Loading what="the timeline" />;
  const timeline = new Timeline(rootSpan(runId), first);
  for (const event of events) timeline.add(event);
  const { clock, root } = timeline;
  const axis = new Axis({ from: clock.start, to: clock.at }, clock.read(clock.at).pauses);
  const viewport = new Viewport(axis, undefined);
  return (
    <>
      <p role="status" className="flex h-28 items-end border-b px-3 pb-1.5 text-ink-soft text-xs">
        Loading the timeline…
      </p>
      <ul
        data-first-lines
        className="@container h-[max(28rem,100dvh-21rem)] overflow-hidden md:w-[64%] md:border-r"
      >
        {rowsOf(root, { chosen: new Map() }, undefined).rows.map((span) => (
          <li key={`${span.runId} ${span.seq}`} className="flex items-center" style={{ height: ROW_HEIGHT }}>
            <SpanRow span={span} viewport={viewport} />
          </li>
        ))}
      </ul>
    </>
  );
}
