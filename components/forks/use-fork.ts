import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useMemo } from "react";
import { getJson, postJson, runPath } from "@/components/api/client";
import { useDebounced } from "@/components/ui/use-debounced";
import type { RunDetail } from "@/server/workbench/api";
import type { ForkPreview, ForkRun } from "@/server/workbench/shapes/forks";

const PREVIEW_DELAY_MS = 400;
// Each row of the timeline that is selected asks again.
const DETAIL_FRESH_MS = 60_000;

export function useRunDetail(id: string) {
  return useQuery({
    queryKey: ["run", id, "detail"],
    queryFn: () => getJson<RunDetail>(runPath(id)),
    staleTime: DETAIL_FRESH_MS,
  });
}

/** What the fork would be, as its form is filled in, and how to start it. Sent twice, it starts once. */
export function useFork(runId: string, request: ForkRun) {
  const router = useRouter();
  const json = JSON.stringify(request);
  const settled = useDebounced(json, PREVIEW_DELAY_MS);
  const preview = useQuery({
    queryKey: ["fork preview", runId, settled],
    queryFn: () => postJson<ForkPreview>(runPath(runId, "fork", "preview"), JSON.parse(settled)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { key } = useMemo(
    () => ({ json, key: crypto.getRandomValues(new Uint32Array(4)).join("-") }),
    [json],
  );
  const start = useMutation({
    mutationFn: () => postJson<{ id: string }>(runPath(runId, "fork"), request, { "Idempotency-Key": key }),
    onSuccess: ({ id }) => router.push(`/runs/${id}`),
  });
  return { preview, start };
}
