import { formatDuration } from "@/components/ui/format";
import { JsonTree } from "@/components/ui/json-tree";
import { Progress } from "@/components/ui/progress-bar";
import { Status } from "@/components/ui/status";
import type { Span } from "../build-timeline";
import { EventParts } from "./event-parts";
import { Part, PayloadPart } from "./parts";

export function SpanDetail({ runId, span }: { runId: string; span: Span; onSelect(seq: number): void }) {
  const took = span.end !== null && span.end > span.start ? formatDuration(span.end - span.start) : null;
  const numbers = span.events.map(({ seq }) => seq);
  const seqs =
    numbers.length > 2
      ? `events, ${numbers.length} from ${numbers[0]} to ${numbers.at(-1)}`
      : `${numbers.length > 1 ? "events" : "event"} ${numbers.join(" and ")}`;
  return (
    <div className="space-y-4 p-4">
      <div>
        <div className="flex items-start justify-between gap-3">
          <h2 className="min-w-0 font-semibold text-base">{span.title}</h2>
          {span.status && <Status status={span.status} />}
        </div>
        <p className="text-ink-faint text-xs tabular-nums">
          {[new Date(span.start).toLocaleTimeString("en"), took, span.model, seqs]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      {span.progress && span.status !== "done" && (
        <Part title={span.end === null ? "Progress" : "Last progress"}>
          <Progress doing={span.progress.doing} done={span.progress.done} />
        </Part>
      )}
      {span.call && <PayloadPart title="Arguments" runId={runId} payload={span.call.arguments} />}
      {span.events.map((event) => (
        <EventParts key={event.seq} runId={runId} event={event} />
      ))}
      <details className="border-t pt-3">
        <summary className="rounded-xs font-medium text-ink-soft">Raw {seqs}</summary>
        <div className="mt-2 space-y-2">
          {span.events.map((event) => (
            <div key={event.seq} className="rounded-md border px-1 py-1.5">
              <JsonTree value={event} />
            </div>
          ))}
        </div>
      </details>
    </div>
  );
}
