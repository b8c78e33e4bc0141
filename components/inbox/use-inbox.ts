import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/api/client";
import type { InboxList } from "@/server/workbench/shapes/inbox";

const POLL_MS = 5000;

export function useInbox(limit: number) {
  return useQuery({
    queryKey: ["inbox", limit],
    queryFn: () => getJson<InboxList>(`/api/inbox?limit=${limit}`),
    refetchInterval: POLL_MS,
  });
}
