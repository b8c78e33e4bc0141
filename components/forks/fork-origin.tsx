import { useQuery } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import { getJson, runPath } from "@/components/api/client";
import { eventHref } from "@/components/runs/run-href";
import { formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { RunDetail } from "@/server/workbench/api";
import type { ForkOrigin as Origin } from "@/server/workbench/shapes/forks";
import { Reused } from "./reused";

/** Where a fork left its original. Nothing for any other run. */
export function ForkOrigin({ run: { id, forkOfId } }: { run: RunDetail }) {
  const { data } = useQuery({
    queryKey: ["fork origin", id],
    queryFn: () => getJson<Origin>(runPath(id, "fork")),
    staleTime: "static",
  });
  if (!data?.origin) return null;
  const { atSeq, reused } = data.origin;
  const event = `event ${formatNumber(atSeq)}`;
  return (
    <p className="flex max-w-4xl gap-1.5 text-ink-soft print:hidden">
      <GitFork aria-hidden className="mt-0.5 size-4 shrink-0 text-ink-faint" />
      <span>
        Forked after{" "}
        {forkOfId ? (
          <Link href={eventHref(forkOfId, atSeq)} className="link">
            {event} of the original
          </Link>
        ) : (
          `${event} of a run that has since been deleted`
        )}
        . <Reused metrics={reused} />
      </span>
    </p>
  );
}
