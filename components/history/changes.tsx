import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useState } from "react";
import { getJson, runPath } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { Loaded } from "@/components/ui/states";
import type { Comparison } from "@/server/workbench/shapes/revisions";

const FIRST_CHANGES = 50;

export function Changes({ runId, since, until }: { runId: string; since: number; until: number }) {
  const comparison = useQuery({
    queryKey: ["changes", runId, since, until],
    queryFn: () =>
      getJson<Comparison>(`${runPath(runId, "revisions", String(until), "changes")}?since=${since}`),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded what="the changes" query={comparison}>
      {({ changes, documents }) => (
        <div className="divide-y">
          {changes.length + documents.length === 0 && <p className="p-4 text-ink-soft">Nothing differs.</p>}
          {changes.length > 0 && <ChangeList changes={changes} />}
          {documents.map((document) => (
            // Where the plugin has said what changed, the lines are the detail.
            <details key={document.path} open={changes.length === 0}>
              <summary className="focus-inset cursor-pointer px-4 py-2.5 font-medium">
                {document.title}, line by line
              </summary>
              <LineDiff {...document} />
            </details>
          ))}
        </div>
      )}
    </Loaded>
  );
}

function ChangeList({ changes }: Pick<Comparison, "changes">) {
  const [showsAll, setShowsAll] = useState(false);
  const bySubject = new Map<string, typeof changes>();
  for (const change of showsAll ? changes : changes.slice(0, FIRST_CHANGES))
    bySubject.set(change.subject, [...(bySubject.get(change.subject) ?? []), change]);
  return (
    <div className="space-y-3 p-4">
      {[...bySubject].map(([subject, own]) => (
        <div key={subject}>
          <h3 className="font-medium">{own[0]?.title}</h3>
          <dl className="mt-1 grid grid-cols-[minmax(5rem,max-content)_minmax(0,1fr)] gap-x-3 gap-y-1">
            {own.map(({ aspect, before, after }) => (
              <div key={`${aspect} ${before} ${after}`} className="contents">
                <dt className="text-ink-faint">{aspect}</dt>
                <dd className="whitespace-pre-wrap">
                  {before !== null && (
                    <del className="rounded-sm bg-danger-tint px-1">
                      <span className="sr-only">was </span>
                      {before}
                    </del>
                  )}
                  {before !== null && after !== null && <span aria-hidden> → </span>}
                  {after !== null && (
                    <ins className="rounded-sm bg-success-tint px-1 no-underline">
                      <span className="sr-only"> now </span>
                      {after}
                    </ins>
                  )}
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
      {changes.length > FIRST_CHANGES && (
        <Button onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${changes.length.toLocaleString("en")} changes`}
        </Button>
      )}
    </div>
  );
}

const TINTS: Record<string, string> = { "+": "bg-success-tint", "-": "bg-danger-tint" };

function LineDiff({ title, hunks }: Comparison["documents"][number]) {
  if (!hunks)
    return (
      <p className="px-4 pb-3 text-ink-soft">Too many lines differ to show here. Download both revisions.</p>
    );
  if (hunks.length === 0) return <p className="px-4 pb-3 text-ink-soft">Only its white space differs.</p>;
  return (
    <ScrollRegion label={`Changed lines of ${title}`} className="max-h-[32rem]">
      <div className="pb-2 font-mono text-xs">
        {hunks.map(({ newStart, lines }) => (
          <div key={newStart}>
            <p className="bg-subtle px-4 py-1 text-ink-faint">From line {newStart}</p>
            {lines.map((line, index) => (
              <p
                // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and a comparison never changes
                key={index}
                className={clsx("flex gap-2 px-4 py-0.5", TINTS[line.charAt(0)] ?? "text-ink-soft")}
              >
                <span className="w-2 shrink-0 whitespace-pre">{line.charAt(0)}</span>
                <span className="min-w-0 whitespace-pre-wrap">{line.slice(1)}</span>
              </p>
            ))}
          </div>
        ))}
      </div>
    </ScrollRegion>
  );
}
