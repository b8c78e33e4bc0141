import { useEffect, useMemo, useState } from "react";
import type { Journal } from "@/components/runs/use-journal";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { Loading } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { useUrlState } from "@/components/ui/use-url-state";
import { buildTimeline } from "./build-timeline";
import { SpanDetail } from "./detail/span-detail";
import { SpanList } from "./span-list";

export function Inspector({ runId, journal: { events, connection } }: { runId: string; journal: Journal }) {
  const [params, updateUrl] = useUrlState();
  const all = useMemo(() => buildTimeline(events), [events]);
  const working = all.some((span) => span.end === null);
  const now = useNow(working);
  const errorsOnly = params.has("errors");
  const spans = errorsOnly
    ? all.filter(({ status }) => status === "failed" || status === "interrupted")
    : all;
  // The address follows the selection after a pause: browsers refuse to rewrite it as fast as a held key repeats.
  const [seq, setSeq] = useState(Number(params.get("event")) || undefined);
  const settledSeq = useDebounced(seq);
  useEffect(() => updateUrl({ event: settledSeq ? String(settledSeq) : null }), [settledSeq, updateUrl]);
  const chosen = spans.find((span) => span.events.some((event) => event.seq === seq));
  // Until a line is chosen, the timeline follows the newest.
  const selected = chosen ?? spans.findLast((span) => span.events.at(-1) === events.at(-1)) ?? spans.at(-1);

  const [first, last] = [events[0], events.at(-1)];
  if (!first || !last)
    return (
      <div className="card">
        <Loading what="the timeline" />
      </div>
    );
  const range = {
    from: Date.parse(first.at),
    to: Math.max(Date.parse(last.at), working ? now : 0),
  };
  return (
    <div className="card overflow-hidden">
      <div className="flex h-10 items-center gap-3 border-b px-3">
        <span className="text-ink-soft tabular-nums">{formatCount(events.length, "event")}</span>
        <span role="status" className="mr-auto flex">
          {connection === "live" && (
            <Badge tone="info">
              <span className="size-1.5 rounded-full bg-current" />
              Live
            </Badge>
          )}
          {connection === "reconnecting" && <Badge tone="warning">Reconnecting…</Badge>}
        </span>
        <span className="text-ink-faint text-xs max-md:hidden">
          ↑ ↓ Home End to move · Esc to follow the newest
        </span>
        <label className="flex cursor-pointer items-center gap-1.5 text-ink-soft md:border-l md:pl-3">
          <input
            type="checkbox"
            defaultChecked={errorsOnly}
            onChange={({ target }) => updateUrl({ errors: target.checked ? "only" : null })}
          />
          Errors only
        </label>
      </div>
      {selected ? (
        <div className="grid grid-cols-1 md:h-[max(28rem,100dvh-18rem)] md:grid-cols-[minmax(0,11fr)_minmax(0,8fr)]">
          <SpanList spans={spans} selected={selected} range={range} onSelect={(span) => setSeq(span?.seq)} />
          <ScrollRegion key={selected.seq} label="Details" className="max-md:border-t md:border-l">
            <SpanDetail runId={runId} span={selected} onSelect={setSeq} />
          </ScrollRegion>
        </div>
      ) : (
        <p className="p-10 text-center text-ink-soft">Nothing has failed in this run.</p>
      )}
    </div>
  );
}

function useNow(ticking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, [ticking]);
  return now;
}
