import {
  CornerDownRight,
  ListChecks,
  type LucideIcon,
  MessageSquareText,
  Pencil,
  ShieldCheck,
  Sparkles,
  Wrench,
} from "lucide-react";
import { use, useState } from "react";
import { eventHref, runHref } from "@/components/runs/run-href";
import { formatCount, formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Origin, Step, Story } from "@/server/workbench/shapes/provenance";
import { TracedRun } from "./use-origin";

const CALLS_AT_FIRST = 6;
const LINK = "rounded-xs text-accent tabular-nums underline-offset-2 hover:underline";

const KINDS: Record<Step["kind"], { icon: LucideIcon; word?: string }> = {
  earlier_run: { icon: CornerDownRight },
  plan: { icon: ListChecks },
  turn: { icon: MessageSquareText, word: "model turn" },
  model_calls: { icon: Sparkles, word: "model call" },
  tool_call: { icon: Wrench, word: "tool call" },
  check: { icon: ShieldCheck },
  revision: { icon: Pencil, word: "edit" },
};

export function OriginStory({ origin }: { origin: Origin }) {
  return (
    <div className="wrap-anywhere space-y-4">
      <Steps story={origin} />
      {origin.restsOn.map((story) => (
        <div key={story.subject.id} className="border-t pt-3">
          <p className="mb-2 font-semibold">
            <span className="font-normal text-ink-faint">It rests on {story.subject.noun.toLowerCase()}</span>{" "}
            <bdi>{story.subject.label}</bdi>
          </p>
          <Steps story={story} />
        </div>
      ))}
    </div>
  );
}

function Steps({ story: { subject, why, steps, omitted } }: { story: Story }) {
  return (
    <div className="space-y-3">
      {why.length > 0 && <p className="rounded-md bg-subtle px-3 py-2">{why.join(" ")}</p>}
      {omitted > 0 && (
        <p className="text-ink-faint">{formatCount(omitted, "step")} from the middle are left out.</p>
      )}
      <ol aria-label={`Steps behind ${subject.noun.toLowerCase()} ${subject.label}`}>
        {steps.map((step) => (
          <StepLine key={`${step.revision} ${step.seqs[0]} ${step.did}`} step={step} />
        ))}
      </ol>
    </div>
  );
}

function StepLine({ step }: { step: Step }) {
  const { kind, by, did, changes, seqs } = step;
  const { icon: Icon, word } = KINDS[kind];
  return (
    <li className="group relative flex gap-3 pb-3 last:pb-0">
      <span aria-hidden className="absolute top-6 bottom-0 left-3 border-l group-last:hidden" />
      <span className="grid size-6 shrink-0 place-items-center rounded-full border bg-surface text-ink-soft">
        <Icon aria-hidden className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 pt-0.5">
        <p>{did}</p>
        <p className="flex flex-wrap items-baseline gap-x-2 gap-y-1.5 text-ink-faint text-xs">
          <span>
            <bdi className={kind === "tool_call" ? "font-mono" : undefined}>{by}</bdi>
            {word && `, ${seqs.length > 1 ? formatCount(seqs.length, word) : word}`}
          </span>
          <Links step={step} />
        </p>
        {changes.length > 0 && (
          <dl className="mt-1 grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 text-xs">
            {changes.map(({ aspect, before, after }) => (
              <div key={aspect} className="contents">
                <dt className="text-ink-faint">{aspect}</dt>
                <dd className="text-ink-soft">
                  {before !== null && (
                    <>
                      <bdi>{before || "none"}</bdi> →{" "}
                    </>
                  )}
                  <bdi>{after || "none"}</bdi>
                </dd>
              </div>
            ))}
          </dl>
        )}
      </div>
    </li>
  );
}

function Links({ step: { seqs, revision, earlier } }: { step: Step }) {
  const { runId } = use(TracedRun);
  const [all, setAll] = useState(false);
  if (earlier)
    return (
      <Link className={LINK} href={runHref(earlier.runId, { tab: "documents", made: earlier.subject })}>
        Follow it there
      </Link>
    );
  if (revision)
    return (
      <Link
        className={LINK}
        href={runHref(runId, { tab: "history", since: String(revision - 1), until: String(revision) })}
      >
        Revision {revision}
      </Link>
    );
  return (
    <>
      {seqs.slice(0, all ? undefined : CALLS_AT_FIRST).map((seq) => (
        <Link key={seq} className={LINK} href={eventHref(runId, seq)}>
          Event {seq}
        </Link>
      ))}
      {seqs.length > CALLS_AT_FIRST && (
        <button type="button" aria-expanded={all} className={LINK} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show ${formatNumber(seqs.length - CALLS_AT_FIRST)} more`}
        </button>
      )}
    </>
  );
}
