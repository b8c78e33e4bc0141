import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { getJson, runPath } from "@/components/api/client";
import type { Manifest, Metrics, RunDetail, RunStatus, StepProgress, Todo } from "@/server/workbench/api";
import { useJournal } from "./use-journal";

const FINAL = new Set<RunStatus>(["succeeded", "cancelled"]);

export type RunSnapshot = Awaited<ReturnType<typeof loadSnapshot>>;

async function loadSnapshot(id: string) {
  // The run is read first, so that one which says it has finished is never shown with earlier documents.
  const run = await getJson<RunDetail>(runPath(id));
  const [{ steps }, { todos }, metrics, manifest] = await Promise.all([
    getJson<{ steps: StepProgress[] }>(runPath(id, "plan")),
    getJson<{ todos: Todo[] }>(runPath(id, "todos")),
    getJson<Metrics>(runPath(id, "metrics")),
    getJson<Manifest>(runPath(id, "documents")),
  ]);
  return { run, steps, todos, metrics, manifest };
}

/** A run and its journal. The run is read again whenever the journal has got ahead of it. */
export function useRun(id: string) {
  const snapshot = useQuery({
    queryKey: ["run", id],
    queryFn: () => loadSnapshot(id),
    // For when the stream is held up, as by a proxy that buffers it, or has ended and someone resumes the run.
    refetchInterval: ({ state: { data } }) => (data && !FINAL.has(data.run.status) ? 5000 : false),
  });
  const { data, isFetching, isError, refetch } = snapshot;
  const journal = useJournal(id, data?.run.lastSeq);
  const stale = data !== undefined && journal.events.length > data.run.lastSeq && !isFetching && !isError;
  useEffect(() => {
    if (stale) refetch();
  }, [stale, refetch]);
  return { snapshot, journal };
}
