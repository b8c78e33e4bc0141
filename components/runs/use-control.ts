import { useMutation, useQueryClient } from "@tanstack/react-query";
import { post, runPath } from "@/components/api/client";
import type { ResumeRun } from "@/server/workbench/api";

export type Control = ReturnType<typeof useControl>;

/** Resumes or cancels a run. Whatever shows it is read again, after a refusal too: it may have moved on. */
export function useControl(runId: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (order: ResumeRun | "cancel") =>
      order === "cancel" ? post(runPath(runId, "cancel")) : post(runPath(runId, "resume"), order),
    onSettled: () => client.invalidateQueries(),
  });
}
