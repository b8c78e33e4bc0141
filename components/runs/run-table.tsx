import Link from "next/link";
import { reviewStatus } from "@/components/review/review-status";
import { formatDuration } from "@/components/ui/format";
import { Status } from "@/components/ui/status";
import { Time } from "@/components/ui/time";
import type { PluginInfo, RunSummary } from "@/server/workbench/api";
import { plainMessage } from "./limits";
import { runName } from "./run-name";

export function RunTable({ runs, plugins }: { runs: RunSummary[]; plugins: PluginInfo[] }) {
  return (
    <table className="w-full text-left [&_:is(td,th)]:px-4">
      <thead className="whitespace-nowrap bg-subtle text-ink-faint text-xs **:font-medium">
        <tr className="h-8">
          <th scope="col" className="w-full">
            Run
          </th>
          <th scope="col" className="max-lg:hidden">
            Task
          </th>
          <th scope="col" className="max-sm:hidden">
            Status
          </th>
          <th scope="col">Review</th>
          <th scope="col" className="max-md:hidden">
            Started
          </th>
          <th scope="col" className="text-right max-md:hidden">
            Took, with waits
          </th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr
            key={run.id}
            className="relative h-11 whitespace-nowrap border-t text-ink-soft hover:bg-subtle/60"
          >
            <td className="max-w-0 py-2">
              <div className="flex gap-2">
                <span className="pt-0.5 sm:hidden">
                  <Status status={run.status} as="icon" />
                </span>
                <div className="min-w-0 *:block *:truncate">
                  <Link
                    href={`/runs/${run.id}`}
                    prefetch={false}
                    className="font-medium text-ink after:absolute after:inset-0"
                  >
                    {runName(run)}
                  </Link>
                  {run.goal && <p className="text-ink-faint text-xs">{run.goal}</p>}
                  {run.error && <p className="text-danger text-xs">{plainMessage(run.error)}</p>}
                  <p className="text-ink-faint text-xs md:hidden!">
                    <Time at={run.createdAt} />
                  </p>
                </div>
              </div>
            </td>
            <td className="max-lg:hidden">
              {plugins.find(({ name }) => name === run.plugin)?.title ?? run.plugin}
            </td>
            <td className="*:pointer-events-none max-sm:hidden">
              <Status status={run.status} as="text" />
            </td>
            <td>{run.review && <Status status={reviewStatus(run.review.state)} />}</td>
            <td className="tabular-nums max-md:hidden">
              <Time at={run.createdAt} />
            </td>
            <td className="text-right text-ink-faint tabular-nums max-md:hidden">
              {run.finishedAt && formatDuration(Date.parse(run.finishedAt) - Date.parse(run.createdAt))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
