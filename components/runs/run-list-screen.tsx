"use client";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Inbox, Plus, SearchX } from "lucide-react";
import { getJson } from "@/components/api/client";
import { usePlugins } from "@/components/api/workbench";
import { IfMay, useMay } from "@/components/projects/current-project";
import { ButtonLink } from "@/components/ui/button";
import { Pager } from "@/components/ui/pager";
import { EmptyState, LoadError, Loading } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { useUrlState } from "@/components/ui/use-url-state";
import { isFinished } from "@/server/runtime/events";
import type { RunList } from "@/server/workbench/api";
import { FILTERS, RunFilters } from "./run-filters";
import { RunTable } from "./run-table";

const QUERY_NAMES = [...FILTERS, "cursor", "limit"];

export function RunListScreen() {
  const [params] = useUrlState();
  const plugins = usePlugins().data ?? [];
  const query = useDebounced(
    String(new URLSearchParams([...params].filter(([name]) => QUERY_NAMES.includes(name)))),
    120,
  );
  const list = useQuery({
    queryKey: ["runs", query],
    queryFn: async () => ({ ...(await getJson<RunList>(`/api/runs?${query}`)), filtered: query !== "" }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.runs.some((run) => !isFinished(run.status)) ? 1000 : 15_000),
  });
  const { data } = list;
  return (
    <div className="mx-auto max-w-6xl space-y-4">
      <div className="flex items-center justify-between">
        <h1 className="font-semibold text-xl tracking-tight">Runs</h1>
        <IfMay permission="contribute">
          <ButtonLink href="/" variant="primary">
            <Plus aria-hidden />
            New run
          </ButtonLink>
        </IfMay>
      </div>
      <RunFilters plugins={plugins} />
      {list.error && <LoadError what="the runs" query={list} />}
      <div aria-busy={list.isPlaceholderData} className="card overflow-hidden empty:hidden">
        {list.isPending && <Loading what="the runs" />}
        {data &&
          (data.runs.length > 0 ? (
            <RunTable runs={data.runs} plugins={plugins} />
          ) : (
            <NoRuns filtered={data.filtered} />
          ))}
      </div>
      <Pager nextCursor={data?.nextCursor} />
    </div>
  );
}

function NoRuns({ filtered }: { filtered: boolean }) {
  const mayRun = useMay("contribute");
  return filtered ? (
    <EmptyState
      icon={SearchX}
      title="No runs match"
      action={<ButtonLink href="/runs">Clear the filters</ButtonLink>}
    >
      Try other words, or fewer filters.
    </EmptyState>
  ) : (
    <EmptyState
      icon={Inbox}
      title="No runs yet"
      action={mayRun && <ButtonLink href="/">Start the first run</ButtonLink>}
    >
      Each run is kept here, with its steps, its documents and its review.
    </EmptyState>
  );
}
