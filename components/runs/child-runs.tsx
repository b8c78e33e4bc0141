import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/api/client";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { type EventData, isFinished } from "@/server/runtime/events";
import type { RunDetail, RunList, RunSummary } from "@/server/workbench/api";

export function ChildRuns({
  run,
  started,
}: {
  run: RunDetail;
  started: EventData<"children.started">["runs"];
}) {
  const children = useQuery({
    queryKey: ["run", run.id, "children", started.length],
    queryFn: () => childrenOf(run.id),
    refetchInterval: ({ state }) => (state.data?.every(({ status }) => isFinished(status)) ? false : 1000),
  });
  if (children.error && !children.data) return <LoadError what="the child runs" query={children} />;
  return (
    <ul className="space-y-1.5">
      {started.map(({ id, title }) => {
        const child = children.data?.find((each) => each.id === id);
        return (
          <li key={id} className="flex items-start justify-between gap-2">
            <Link href={`/runs/${id}`} className="link min-w-0">
              {title}
            </Link>
            {child && <Status status={child.status} />}
          </li>
        );
      })}
    </ul>
  );
}

/** The list also holds the run's questions, which are newer, so it may take several pages. */
async function childrenOf(parent: string, cursor?: string): Promise<RunSummary[]> {
  const query = new URLSearchParams({ parent, limit: "200", ...(cursor && { cursor }) });
  const { runs, nextCursor } = await getJson<RunList>(`/api/runs?${query}`);
  const older = nextCursor ? await childrenOf(parent, nextCursor) : [];
  return [...runs.filter(({ role }) => role === "child"), ...older];
}
