import { queryOptions } from "@tanstack/react-query";
import { request, runPath } from "@/components/api/client";

/** By hash, so that it is the manifest's text whatever has been edited since, and is fetched again only if it changed. */
export function documentText(runId: string, { sha256 }: { sha256: string }) {
  return queryOptions({
    queryKey: ["document", sha256],
    queryFn: async () => (await request(runPath(runId, "blobs", sha256))).text(),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
  });
}
