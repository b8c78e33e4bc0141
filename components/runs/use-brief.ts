import { useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import { latestBrief, type RunEvent } from "@/server/runtime/events";
import type { ForkOrigin } from "@/server/workbench/shapes/forks";

/** What the run was given, from the first event of its own. */
export function useBrief(runId: string) {
  return useQuery({
    queryKey: ["brief", runId],
    async queryFn() {
      const { origin } = await getJson<ForkOrigin>(runPath(runId, "fork"));
      const { events } = await getJson<{ events: RunEvent[] }>(
        `${runPath(runId, "events")}?after=${origin?.atSeq ?? 0}&limit=1`,
      );
      return latestBrief(events) ?? null;
    },
    staleTime: "static",
  });
}
