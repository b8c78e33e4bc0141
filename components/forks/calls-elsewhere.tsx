import { eventHref } from "@/components/runs/run-href";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { CallElsewhere } from "@/server/workbench/shapes/forks";

const WHAT_HAPPENED: Record<CallElsewhere["outcome"], string> = {
  made: "has already made",
  in_doubt: "may have made",
  pending: "may yet make",
};

export function isRepeatOf({ sameArguments, outcome }: CallElsewhere): boolean {
  return sameArguments && outcome !== "pending";
}

/** Warns whoever must approve a call of what the run's original and forks did with that tool. */
export function CallsElsewhere({ calls }: { calls: CallElsewhere[] }) {
  return (
    <Notice tone={calls.some(isRepeatOf) ? "danger" : "warning"} title="Allowing this could do it twice">
      {calls.map(({ runId, seq, outcome, sameArguments }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a run's pending calls share one event
        <span key={index} className="block">
          <Link href={eventHref(runId, seq)} className="link">
            A run related by a fork
          </Link>{" "}
          {WHAT_HAPPENED[outcome]}{" "}
          {sameArguments ? "this very call" : "a call of this tool, with other arguments"}.
        </span>
      ))}
    </Notice>
  );
}
