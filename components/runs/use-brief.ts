import { useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import type { RunEvent } from "@/server/runtime/events";

/** What the run was given, from its first event. */
export function useBrief(runId: string) {
  return useQuery({
    queryKey: ["brief", runId],
    async queryFn() {
      const { events } = await getJson<{ events: RunEvent[] }>(`${runPath(runId, "events")}?limit=1`);
      return events.find((event) => event.type === "run.created")?.data ?? null;
    },
    staleTime: "static",
  });
}
