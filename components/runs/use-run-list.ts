import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { getJson } from "@/components/api/client";
import { useUrlState } from "@/components/ui/use-url-state";
import { isFinished } from "@/server/runtime/events";
import type { RunList } from "@/server/workbench/api";
import { runFilterSchema } from "@/server/workbench/shapes/run-list";

export const FILTER_NAMES = runFilterSchema.keyof().options;
const QUERY_NAMES: string[] = [...FILTER_NAMES, "cursor", "limit"];

export function readersTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** The runs that the page's address asks for. Its days are the reader's own, as the times shown are. */
export function useRunList() {
  const [params] = useUrlState();
  const wanted = String(new URLSearchParams([...params].filter(([name]) => QUERY_NAMES.includes(name))));
  const [query, setQuery] = useState(wanted);
  const list = useQuery({
    queryKey: ["runs", query],
    queryFn: async () => ({
      ...(await getJson<RunList>(`/api/runs?${query}&timeZone=${encodeURIComponent(readersTimeZone())}`)),
      filtered: query !== "",
    }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.runs.some((run) => !isFinished(run.status)) ? 1000 : 15_000),
  });
  // One request at a time: a change is sent at once, and what is typed meanwhile goes as one when it is answered.
  const { isFetching } = list;
  if (query !== wanted && !isFetching) setQuery(wanted);
  return list;
}
