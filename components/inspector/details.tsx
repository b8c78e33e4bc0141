import { useMemo } from "react";
import { eventHref } from "@/components/runs/run-href";
import { useEvent } from "@/components/runs/use-event";
import { JsonTree } from "@/components/ui/json-tree";
import { Link } from "@/components/ui/link";
import { Loaded, Loading } from "@/components/ui/states";
import type { Span } from "./build-timeline";
import { SpanDetail } from "./detail/span-detail";

interface DetailsProps {
  span: Span;
  isRaw: boolean;
  inChildRun: boolean;
  /** Must stay the same from one render to the next. */
  onSelect(runId: string, seq: number): void;
}

/** What the detail pane shows of a line. It is drawn again only when that line has changed. */
export function Details({ span, isRaw, inChildRun, onSelect }: DetailsProps) {
  const { runId, seq, status, end, events } = span;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the span changes in place
  const detail = useMemo(
    () => (
      <SpanDetail
        runId={runId}
        span={{ ...span, events: [...events] }}
        onSelect={(to) => onSelect(runId, to)}
      />
    ),
    [span, status, end, events.length, onSelect],
  );
  if (events.length === 0)
    return span.summary ? (
      <p className="p-4 text-ink-soft">{span.summary}.</p>
    ) : (
      <Loading what="the child run" />
    );
  return (
    <>
      {inChildRun && (
        <p className="border-b bg-subtle px-4 py-1.5 text-ink-soft">
          In a child run.{" "}
          <Link href={eventHref(runId, seq)} className="link">
            Open it on its own page
          </Link>
        </p>
      )}
      {isRaw ? <RawEvent runId={runId} seq={seq} /> : detail}
    </>
  );
}

function RawEvent({ runId, seq }: { runId: string; seq: number }) {
  return (
    <div className="space-y-3 p-4">
      <h2 className="font-semibold text-base">Event {seq}</h2>
      <Loaded what="the event" query={useEvent(runId, seq)}>
        {(event) => <JsonTree value={event} />}
      </Loaded>
    </div>
  );
}
