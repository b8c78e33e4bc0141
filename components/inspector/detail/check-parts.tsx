import { Badge } from "@/components/ui/badge";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { CheckContext, Repair } from "@/server/workbench/shapes/inspection";
import { EventLink } from "./pane";
import { Part, TextPart } from "./parts";

/** What failed and where, the call that wrote it, and what was done about it. */
export function CheckParts({ check: { findings, total, previousSeq, repair } }: { check: CheckContext }) {
  const previous = previousSeq && <EventLink seq={previousSeq}>The check before</EventLink>;
  if (!repair)
    return (
      <Part title="Findings" aside={previous}>
        None. Every check passed.
      </Part>
    );
  return (
    <>
      <Part
        title={
          total > findings.length ? `First ${findings.length} of ${formatNumber(total)} findings` : "Findings"
        }
        aside={previous}
      >
        <ul className="divide-y">
          {findings.map(({ document, subject, message, writtenBy, inNextCheck }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: findings may be alike, and never move
            <li key={index} className="space-y-0.5 py-2 first:pt-0 last:pb-0">
              <div className="flex flex-wrap items-center justify-between gap-x-2">
                <p className="wrap-anywhere font-mono text-xs">
                  {subject ? `${document} › ${subject}` : document}
                </p>
                {inNextCheck !== null && (
                  <Badge tone={inNextCheck ? "danger" : "success"}>
                    {inNextCheck ? "Failed again" : "Not in the next check"}
                  </Badge>
                )}
              </div>
              <p className="whitespace-pre-wrap text-danger">{message}</p>
              {writtenBy && (
                <p className="text-ink-soft text-xs">
                  Written by <EventLink seq={writtenBy.seq}>{writtenBy.tool}</EventLink>
                </p>
              )}
            </li>
          ))}
        </ul>
      </Part>
      <RepairPart {...repair} />
    </>
  );
}

function RepairPart({ toldSeq, writes, writeCount, firstFailedCall, nextCheck, isUnderWay }: Repair) {
  if (toldSeq === null && writeCount === 0 && !nextCheck)
    return <TextPart title="Repair" text={isUnderWay ? "Not begun yet." : "None followed: the run ended."} />;
  return (
    <Part title="Repair">
      <ol className="list-decimal space-y-1 pl-5 marker:text-ink-faint">
        {toldSeq && (
          <li>
            The model was told in <EventLink seq={toldSeq}>its next turn</EventLink>.
          </li>
        )}
        {writes.map(({ seq, tool, paths }) => (
          <li key={seq}>
            <EventLink seq={seq}>{tool}</EventLink> wrote {paths.join(", ")}.
          </li>
        ))}
        {writeCount > writes.length && (
          <li>{formatCount(writeCount - writes.length, "more call")} wrote files.</li>
        )}
        {writeCount === 0 && !isUnderWay && (
          <li>
            No file was changed.{" "}
            {firstFailedCall && (
              <>
                A call to <EventLink seq={firstFailedCall.seq}>{firstFailedCall.tool}</EventLink> failed.
              </>
            )}
          </li>
        )}
        {nextCheck ? (
          <li>
            <EventLink seq={nextCheck.seq}>The next check</EventLink>{" "}
            {nextCheck.total === 0 ? "passed" : `failed with ${formatCount(nextCheck.total, "finding")}`}.
          </li>
        ) : (
          <li>{isUnderWay ? "It is still under way." : "The run ended before another check."}</li>
        )}
      </ol>
    </Part>
  );
}
