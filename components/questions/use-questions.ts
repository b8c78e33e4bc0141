import { useInfiniteQuery, useMutation, useQueryClient } from "@tanstack/react-query";
import { getJson, post, runPath } from "@/components/api/client";
import { isFinished } from "@/server/runtime/events";
import type { AskQuestion, QuestionList } from "@/server/workbench/shapes/questions";

const POLL_MS = 600;

const keyOf = (runId: string) => ["questions", runId];

export function useQuestions(runId: string) {
  return useInfiniteQuery({
    queryKey: keyOf(runId),
    queryFn: ({ pageParam }) => getJson<QuestionList>(`${runPath(runId, "questions")}?cursor=${pageParam}`),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ questions }) => questions.some(({ status }) => !isFinished(status)))
        ? POLL_MS
        : false,
  });
}

export function useAsk(runId: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (request: AskQuestion) => post(runPath(runId, "questions"), request),
    onSuccess: () => client.invalidateQueries({ queryKey: keyOf(runId) }),
  });
}
