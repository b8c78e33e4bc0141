import { useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import { formatCount } from "@/components/ui/format";
import type { LiveReply } from "@/server/workbench/shapes/inspection";
import { useRunId } from "./pane";
import { Part } from "./parts";

const ARRIVING_MS = 150;
const ELSEWHERE_MS = 500;

/** The end of a reply that is still arriving: reasoning, text and calls, as the model writes them. */
export function LiveReplyPart({ seq }: { seq: number }) {
  const runId = useRunId();
  const { data } = useQuery({
    queryKey: ["live reply", runId, seq],
    queryFn: () => getJson<LiveReply>(runPath(runId, "requests", String(seq), "reply")),
    refetchInterval: ({ state }) => (typeof state.data?.text === "string" ? ARRIVING_MS : ELSEWHERE_MS),
    gcTime: 0,
  });
  return (
    <Part title="Reply, as it arrives" aside={data?.text && formatCount(data.characters, "character")}>
      {data?.text ? (
        // Laid out from the bottom, so that the newest words stay in sight.
        <div className="flex max-h-60 flex-col-reverse overflow-hidden">
          <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{data.text}</pre>
        </div>
      ) : (
        <p className="text-ink-faint">Nothing has arrived yet.</p>
      )}
    </Part>
  );
}
