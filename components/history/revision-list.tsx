import { useMutation, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { FileText, GitCompareArrows, Redo2, Undo2 } from "lucide-react";
import { useRef } from "react";
import { postJson, runPath } from "@/components/api/client";
import { OUTCOMES } from "@/components/review/review-status";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Status } from "@/components/ui/status";
import { Time } from "@/components/ui/time";
import { updateUrl } from "@/components/ui/use-url-state";
import type { ReviewInfo, RunDetail } from "@/server/workbench/api";
import type { RevisionInfo, Saved } from "@/server/workbench/shapes/revisions";
import { showRevision } from "./use-editing";
import { showChanges } from "./use-revisions";

interface Props {
  run: RunDetail;
  revisions: RevisionInfo[];
  reviews: ReviewInfo[];
  mayEdit: boolean;
}

export function RevisionList({ run, revisions, reviews, mayEdit }: Props) {
  const client = useQueryClient();
  const heading = useRef<HTMLHeadingElement>(null);
  const undo = useMutation({
    async mutationFn(number: number) {
      const { manifest } = await postJson<Saved>(runPath(run.id, "revisions", String(number), "undo"));
      await showRevision(client, run.id, manifest);
    },
    // The pressed button is about to go, and would take the keyboard's place on the page with it.
    onSuccess: () => heading.current?.focus(),
  });
  const takesBack = (number: number | null): boolean => {
    const undoes = revisions[(number ?? 0) - 1]?.undoes;
    return undoes ? !takesBack(undoes) : false;
  };
  return (
    <section aria-label="Revisions" className="card">
      <h2 ref={heading} tabIndex={-1} className="border-b px-4 py-2.5 font-semibold outline-none">
        Revisions
      </h2>
      <ol className="divide-y">
        {revisions.toReversed().map(({ number, author, summary, createdAt, isUndone }) => {
          const decided = reviews.findLast(({ revision }) => revision === number);
          const [Icon, verb] = takesBack(number) ? [Redo2, "Redo"] : [Undo2, "Undo"];
          return (
            <li key={number} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
              <div className="min-w-0 flex-1 basis-64">
                <p className={clsx(isUndone && "text-ink-faint line-through")}>{summary}</p>
                <p className="text-ink-faint text-xs">
                  Revision {number} · {author.name} · <Time at={createdAt} />
                </p>
              </div>
              {isUndone && <Badge>Undone</Badge>}
              {decided && <Status status={OUTCOMES[decided.decision]} />}
              <div className="flex print:hidden">
                {mayEdit && number > 1 && !isUndone && (
                  <Button
                    variant="quiet"
                    aria-label={`${verb} revision ${number}`}
                    aria-disabled={undo.isPending}
                    onClick={() => !undo.isPending && undo.mutate(number)}
                  >
                    <Icon aria-hidden />
                    {verb}
                  </Button>
                )}
                {(number > 1 || run.followsId) && (
                  <Button
                    variant="quiet"
                    aria-label={`Changes in revision ${number}`}
                    onClick={() => {
                      showChanges(number - 1, number);
                      window.scrollTo({ top: 0 });
                    }}
                  >
                    <GitCompareArrows aria-hidden />
                    Changes
                  </Button>
                )}
                <Button
                  variant="quiet"
                  aria-label={`Documents of revision ${number}`}
                  onClick={() =>
                    updateUrl(
                      { tab: "documents", revision: number < run.revision ? String(number) : null },
                      "push",
                    )
                  }
                >
                  <FileText aria-hidden />
                  Documents
                </Button>
              </div>
              {undo.error && undo.variables === number && (
                <div className="basis-full">
                  <Notice tone="danger" title="Nothing was changed">
                    <span className="whitespace-pre-wrap">{undo.error.message}</span>
                  </Notice>
                </div>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
