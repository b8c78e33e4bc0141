import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import type { ThreadList } from "@/server/workbench/shapes/comments";

const OTHERS_COMMENTS_MS = 3000;

export function useThreads(runId: string, revision: number, enabled: boolean) {
  return useQuery({
    queryKey: ["comments", runId, revision],
    queryFn: () => getJson<ThreadList>(`${runPath(runId, "comments")}?revision=${revision}`),
    refetchInterval: OTHERS_COMMENTS_MS,
    placeholderData: keepPreviousData,
    enabled,
  });
}

/** Sends a change, and is pending until the threads show it. They are read again after a refusal too. */
export function useCommentChange(runId: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (send: () => Promise<unknown>) => send(),
    onSettled: () => client.invalidateQueries({ queryKey: ["comments", runId] }),
  });
}
