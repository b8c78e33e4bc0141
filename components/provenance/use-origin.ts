import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { getJson, runPath } from "@/components/api/client";
import { updateUrl } from "@/components/ui/use-url-state";
import type { Origin } from "@/server/workbench/shapes/provenance";

/** The run whose documents are on the page, and a `version` that changes whenever their story may have. */
export const TracedRun = createContext({ runId: "", version: "" });

export function useOrigin(subject: string) {
  const { runId, version } = use(TracedRun);
  return useQuery({
    queryKey: ["origin", runId, version, subject],
    queryFn: () => getJson<Origin>(`${runPath(runId, "provenance")}?${new URLSearchParams({ subject })}`),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export const showOrigin = (subject: string | null) =>
  updateUrl({ made: subject }, subject ? "push" : "replace");
