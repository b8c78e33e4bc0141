import { useState } from "react";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { JsonTree } from "@/components/ui/json-tree";
import { Loaded } from "@/components/ui/states";
import { useRunId } from "./pane";
import { useInspected } from "./use-inspected";

const PAGE = 20;

/** Events as the journal holds them. */
export function RawEvents({ seqs }: { seqs: number[] }) {
  const [from, setFrom] = useState(0);
  const query = useInspected(useRunId(), seqs.slice(from, from + PAGE));
  const to = Math.min(seqs.length, from + PAGE);
  return (
    <div className="space-y-2">
      <Loaded what="the events" query={query}>
        {({ events }) =>
          events.map((event) => (
            <div key={event.seq} className="rounded-md border px-1 py-1.5">
              <JsonTree value={event} />
            </div>
          ))
        }
      </Loaded>
      {seqs.length > PAGE && (
        <div className="flex items-center gap-2">
          <span className="mr-auto text-ink-faint text-xs tabular-nums">
            {formatNumber(from + 1)} to {formatNumber(to)} of {formatNumber(seqs.length)}
          </span>
          <Button disabled={from === 0} onClick={() => setFrom(from - PAGE)}>
            Earlier
          </Button>
          <Button disabled={to === seqs.length} onClick={() => setFrom(to)}>
            Later
          </Button>
        </div>
      )}
    </div>
  );
}
