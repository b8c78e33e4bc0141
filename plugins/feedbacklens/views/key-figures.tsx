import type { ReactNode } from "react";
import { formatNumber, formatShare } from "@/components/ui/format";
import type { Analysis } from "../documents";
import { RowsLink } from "./rows-link";
import { during, rankedOn } from "./selection";

export function KeyFigures({
  analysis: { totals, accounting, source, period, grave, comparison },
}: {
  analysis: Analysis;
}) {
  const within = rankedOn(period);
  const { count, counted, meanRating } = totals.inPeriod;
  const analysed = { ...within, counted: true } as const;
  const graveCount = grave.reduce((sum, { inPeriod }) => sum + inPeriod, 0);
  const graveInFile = grave.reduce((sum, kind) => sum + kind.count, 0);
  return (
    <dl className="grid @2xl:auto-cols-fr @2xl:grid-flow-col @2xl:grid-cols-none grid-cols-2 gap-x-6 gap-y-3 border-t px-4 py-3">
      <Figure
        name={period ? "Rows in the period" : "Rows"}
        value={<RowsLink filter={within} count={count} />}
      >
        {count < totals.count && (
          <>
            of <RowsLink filter={{}} count={totals.count} /> in the file
            {period?.before && totals.countBefore !== null && (
              <span className="block">
                <RowsLink filter={during(period.before)} count={totals.countBefore} /> in the period before
              </span>
            )}
          </>
        )}
      </Figure>
      <Figure
        name="In a problem theme"
        value={<RowsLink filter={{ group: "problemThemes", ...within }} count={accounting.problemThemes} />}
      >
        {formatShare(accounting.problemThemes, counted)} of the{" "}
        {counted < count ? (
          <>
            <RowsLink filter={analysed} count={counted} /> analysed
          </>
        ) : (
          "rows"
        )}
        {accounting.unthemedProblems > 0 && (
          <>
            ;{" "}
            <RowsLink filter={{ group: "unthemedProblems", ...within }} count={accounting.unthemedProblems} />{" "}
            more fit no theme
          </>
        )}
      </Figure>
      <Figure
        name="Grave reports"
        value={<RowsLink filter={{ grave: "any", ...within }} count={graveCount} />}
      >
        {graveCount > 0 ? (
          <a href="#grave" className="link">
            Read these today
          </a>
        ) : graveInFile > 0 ? (
          <>
            but <RowsLink filter={{ grave: "any" }} count={graveInFile} /> outside the period
          </>
        ) : (
          "none were found"
        )}
      </Figure>
      {meanRating !== null && (
        <Figure
          name={`Mean rating, of ${source.ratingColumn?.scale}`}
          value={<RowsLink filter={analysed}>{formatNumber(meanRating)}</RowsLink>}
        >
          {totals.rating && comparison && (
            <>
              <RowsLink filter={{ ...during(comparison.before), counted: true }}>
                {totals.rating.before.toFixed(1)}
              </RowsLink>{" "}
              →{" "}
              <RowsLink filter={{ ...during(comparison.now), counted: true }}>
                {totals.rating.now.toFixed(1)}
              </RowsLink>
              , {totals.rating.direction === "unclear" ? "no clear change" : totals.rating.direction}
              {totals.rating.withoutBursts && (
                <span className="block">
                  <RowsLink filter={{ ...during(comparison.before), counted: true, burst: "none" }}>
                    {totals.rating.withoutBursts.before.toFixed(1)}
                  </RowsLink>{" "}
                  →{" "}
                  <RowsLink filter={{ ...during(comparison.now), counted: true, burst: "none" }}>
                    {totals.rating.withoutBursts.now.toFixed(1)}
                  </RowsLink>{" "}
                  without look-alikes
                </span>
              )}
            </>
          )}
        </Figure>
      )}
    </dl>
  );
}

function Figure({ name, value, children }: { name: string; value: ReactNode; children: ReactNode }) {
  return (
    <div>
      <dt className="text-ink-soft text-xs">{name}</dt>
      <dd className="font-semibold text-xl tracking-tight *:decoration-1">{value}</dd>
      {children && <dd className="text-ink-faint text-xs">{children}</dd>}
    </div>
  );
}
