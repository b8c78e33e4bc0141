import { useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import type { RunEvent } from "@/server/runtime/events";

/** One event in full, where the journal's outline is not enough. */
export function useEvent(runId: string, seq: number) {
  return useQuery({
    queryKey: ["event", runId, seq],
    async queryFn() {
      const path = `${runPath(runId, "events")}?after=${seq - 1}&limit=1`;
      return (await getJson<{ events: RunEvent[] }>(path)).events[0];
    },
    staleTime: "static",
  });
}
