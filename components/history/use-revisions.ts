import { useQuery } from "@tanstack/react-query";
import { getJson, runPath } from "@/components/api/client";
import { updateUrl } from "@/components/ui/use-url-state";
import type { RevisionInfo } from "@/server/workbench/shapes/revisions";

export function useRevisions(runId: string) {
  return useQuery({
    queryKey: ["run", runId, "revisions"],
    queryFn: async () =>
      (await getJson<{ revisions: RevisionInfo[] }>(runPath(runId, "revisions"))).revisions,
  });
}

/** Opens the history on what has changed since a revision. */
export function showChanges(since: number, until?: number) {
  updateUrl({ tab: "history", since: String(since), until: until ? String(until) : null }, "push");
}
