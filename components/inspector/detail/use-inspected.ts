import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import type { Inspected } from "@/server/workbench/shapes/inspection";

const CALM_MS = 150;
const REPAIR_MS = 1000;

let lastAskedAt = Number.NEGATIVE_INFINITY;

/** A single click is served at once. Of the rows that a held key passes, only the one that it stops on is. */
async function untilCalm(signal: AbortSignal): Promise<void> {
  const now = performance.now();
  const isHurried = now - lastAskedAt < CALM_MS;
  lastAskedAt = now;
  if (isHurried) await new Promise((resolve) => setTimeout(resolve, CALM_MS));
  signal.throwIfAborted();
}

/** These events in full, with their context. While more of them load, the ones it had stay. */
export function useInspected(runId: string, seqs: number[]) {
  return useQuery({
    queryKey: ["inspected", runId, seqs],
    async queryFn({ signal }) {
      await untilCalm(signal);
      return getJson<Inspected>(`${runPath(runId, "inspection")}?events=${seqs.join()}`);
    },
    placeholderData: keepPreviousData,
    // Events never change. What followed a check does, until there is a next one.
    staleTime: ({ state }) => (state.data?.check?.repair?.nextCheck === null ? 0 : Number.POSITIVE_INFINITY),
    refetchInterval: ({ state }) => state.data?.check?.repair?.isUnderWay === true && REPAIR_MS,
  });
}
