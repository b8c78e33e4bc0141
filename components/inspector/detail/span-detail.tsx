import { ForkFrom } from "@/components/forks/fork-from";
import { RestsOn } from "@/components/provenance/rests-on";
import { formatDuration } from "@/components/ui/format";
import { Progress } from "@/components/ui/progress-bar";
import { Loaded } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { type Inspected, MOST_EVENTS_INSPECTED } from "@/server/workbench/shapes/inspection";
import type { Span } from "../build-timeline";
import { CheckParts } from "./check-parts";
import { Disclosure } from "./disclosure";
import { EventParts } from "./event-parts";
import { LiveReplyPart } from "./live-reply";
import { Pane } from "./pane";
import { Part, TextPart, UsagePart } from "./parts";
import { RawEvents } from "./raw-events";
import { RequestView } from "./request-view";
import { ToolStartParts } from "./tool-parts";
import { useInspected } from "./use-inspected";

interface SpanDetailProps {
  runId: string;
  span: Span;
  onSelect(seq: number): void;
}

export function SpanDetail({ runId, span, onSelect }: SpanDetailProps) {
  const took = span.end !== null && span.end > span.start ? formatDuration(span.end - span.start) : null;
  const numbers = span.events.map(({ seq }) => seq);
  const seqs =
    numbers.length > 2
      ? `events, ${numbers.length} from ${numbers[0]} to ${numbers.at(-1)}`
      : `${numbers.length > 1 ? "events" : "event"} ${numbers.join(" and ")}`;
  // What is open in the body belongs to one row.
  const id = `${runId} ${span.seq}`;
  return (
    <Pane value={{ runId, onSelect }}>
      <div className="space-y-4 p-4">
        <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1.5">
          <div className="min-w-0">
            <div className="flex items-start gap-2">
              <h2 className="min-w-0 font-semibold text-base">{span.title}</h2>
              {span.status && <Status status={span.status} />}
            </div>
            <p className="text-ink-faint text-xs tabular-nums">
              {[new Date(span.start).toLocaleTimeString("en"), took, span.model, seqs]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </div>
          <ForkFrom span={span}>Fork from here</ForkFrom>
        </div>
        {span.progress && span.status !== "done" && (
          <Part title={span.end === null ? "Progress" : "Last progress"}>
            <Progress doing={span.progress.doing} done={span.progress.done} />
          </Part>
        )}
        <TextPart title="What happened" text={span.explanation} />
        <Body key={id} runId={runId} span={span} />
        <div key={`raw ${id}`} className="border-t pt-2">
          <Disclosure summary={<span className="font-medium text-ink-soft">Raw {seqs}</span>}>
            <RawEvents seqs={numbers} />
          </Disclosure>
        </div>
      </div>
    </Pane>
  );
}

function Body({ runId, span }: Omit<SpanDetailProps, "onSelect">) {
  const seqs = span.events
    .filter(({ type }, index) => index === 0 || type !== "tool.progress")
    .map(({ seq }) => seq)
    .slice(-MOST_EVENTS_INSPECTED);
  return (
    <Loaded what="the details" query={useInspected(runId, seqs)}>
      {(inspected) => (
        <>
          <div className="max-h-32 overflow-y-auto rounded-md border px-2.5 py-2 empty:hidden">
            <RestsOn runId={runId} seqs={inspected.events.map(({ seq }) => seq)} />
          </div>
          <Parts {...inspected} isOpen={span.end === null} />
        </>
      )}
    </Loaded>
  );
}

/** What came of a request stands above the request, which may be long. */
function Parts({ events, call, check, isOpen }: Inspected & { isOpen: boolean }) {
  const request = events.findLast(({ type }) => type === "model.started" || type === "question.started");
  const usage = events.flatMap(({ data }) => ("usage" in data && data.usage) || []).at(-1);
  return (
    <>
      {call && <ToolStartParts call={call} />}
      {events.map((event) => (
        <EventParts key={event.seq} event={event} />
      ))}
      {check && <CheckParts check={check} />}
      {request && isOpen && request === events.at(-1) && <LiveReplyPart seq={request.seq} />}
      {request && <RequestView seq={request.seq} />}
      {usage && <UsagePart usage={usage} />}
    </>
  );
}
