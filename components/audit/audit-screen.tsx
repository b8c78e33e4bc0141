"use client";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, ScrollText } from "lucide-react";
import { getJson } from "@/components/api/client";
import { useProjects } from "@/components/projects/current-project";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useUrlState } from "@/components/ui/use-url-state";
import type { AuditEntryInfo, AuditList } from "@/server/workbench/shapes/audit";
import { AuditFilters, filterOf } from "./audit-filters";

export function AuditScreen() {
  const { projectId } = useProjects();
  const [params] = useUrlState();
  const path = `/api/projects/${projectId}/audit`;
  const filter = filterOf(params);
  const query = `${filter}&${new URLSearchParams({ cursor: params.get("cursor") ?? "" })}`;
  const list = useQuery({
    queryKey: ["audit", query],
    queryFn: () => getJson<AuditList>(`${path}?${query}`),
    placeholderData: keepPreviousData,
  });
  return (
    <div className="space-y-4">
      <search className="flex flex-wrap gap-2">
        <AuditFilters path={path} />
        <a download href={`${path}/export?${filter}`} className={buttonClass({ className: "ml-auto" })}>
          <Download aria-hidden />
          Export as CSV
        </a>
      </search>
      <div aria-busy={list.isPlaceholderData} className="card">
        <Loaded what="the audit trail" query={list}>
          {({ entries }) =>
            entries.length === 0 ? (
              <EmptyState icon={ScrollText} title="No entries">
                Every change that a person or an employee makes is listed here. Try fewer filters.
              </EmptyState>
            ) : (
              <ol aria-label="Audit trail" className="divide-y">
                {entries.map((entry) => (
                  <li key={entry.id} className="flex flex-wrap items-baseline gap-x-4 px-4 py-2">
                    <span className="w-44 shrink-0 text-ink-faint text-xs tabular-nums">
                      <Time at={entry.at} seconds />
                    </span>
                    <p className="min-w-0 flex-1 basis-72 text-ink-soft">
                      <bdi className="font-medium text-ink">{entry.user.name}</bdi> {entry.did}
                      <Subject {...entry} />
                      {params.get("of") === "deleted" && <Gone kind="project" id={entry.projectId ?? ""} />}
                    </p>
                  </li>
                ))}
              </ol>
            )
          }
        </Loaded>
      </div>
      <Pager nextCursor={list.data?.nextCursor} />
    </div>
  );
}

function Subject({ subject, projectId, action, details }: AuditEntryInfo) {
  if (!subject) return null;
  const { kind, id, name } = subject;
  if (name === null) return <Gone kind={kind} id={id} />;
  const tab = action.startsWith("revision.")
    ? `?tab=history&since=${Number(details.revision) - 1}&until=${details.revision}`
    : action.startsWith("comment.")
      ? "?tab=comments"
      : "";
  const href = {
    run: `/runs/${id}${tab}`,
    evaluation: `/evaluations/${id}`,
    file: `/projects/${projectId}/files?${new URLSearchParams({ search: name })}`,
    requirement: `/requirements/${id}`,
    employee: "/employees",
    person: null,
  }[kind];
  const shown = <bdi>{name}</bdi>;
  return (
    <>
      {" · "}
      {href ? (
        <Link href={href} className="link">
          {shown}
        </Link>
      ) : (
        shown
      )}
    </>
  );
}

/** The end of an id is its random part, and so tells one from another. */
function Gone({ kind, id }: { kind: string; id: string }) {
  return (
    <span title={id} className="text-ink-faint">
      {` · deleted ${kind} `}
      <code className="text-xs">…{id.slice(-6)}</code>
    </span>
  );
}
