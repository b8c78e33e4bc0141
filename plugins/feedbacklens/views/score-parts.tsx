import type { ReactNode } from "react";
import { TONES } from "@/components/ui/badge";
import { formatNumber } from "@/components/ui/format";
import type { Analysis, Factors, Item } from "../documents";
import { kindSchema } from "../vocabulary";
import { formatRating, KINDS, PRIORITIES, trendLabel } from "./labels";
import { RowsLink } from "./rows-link";
import { rankedOn } from "./selection";

const factor = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function ScoreParts({
  item,
  weights,
  analysis,
}: {
  item: Item;
  weights: Factors;
  analysis: Analysis;
}) {
  const { inPeriod, scoreParts } = item;
  const { period, totals, source } = analysis;
  const own = { themes: item.themeIds, ...rankedOn(period) };
  const scale = source.ratingColumn?.scale;
  const severities = [
    { label: "Grave", filter: { ...own, grave: "any" as const }, count: inPeriod.grave },
    ...kindSchema.options
      .map((kind) => ({ label: KINDS[kind].label, filter: { ...own, kind }, count: inPeriod.kinds[kind] }))
      .sort((a, b) => b.count - a.count),
  ].filter(({ count }) => count > 0);
  const parts: [keyof Factors, string, ReactNode][] = [
    [
      "reach",
      "Reach",
      <>
        <RowsLink filter={own} count={inPeriod.count} noun="row" />
        {inPeriod.reach < inPeriod.count &&
          `, ${source.customerColumn ? "each customer" : "copies"} counted once`}
      </>,
    ],
    [
      "severity",
      "Severity",
      severities.map(({ label, ...link }, at) => (
        <span key={label}>
          {at > 0 && ", "}
          <RowsLink {...link}>
            {label.toLowerCase()}&nbsp;{formatNumber(link.count)}
          </RowsLink>
        </span>
      )),
    ],
    [
      "rating",
      "Rating",
      inPeriod.meanRating !== null && totals.inPeriod.meanRating !== null ? (
        <>
          <RowsLink filter={own}>{formatRating(inPeriod.meanRating, scale)}</RowsLink> against{" "}
          <RowsLink filter={{ ...rankedOn(period), counted: true }}>
            {formatRating(totals.inPeriod.meanRating, scale)}
          </RowsLink>{" "}
          overall
        </>
      ) : (
        <>
          no ratings;{" "}
          <RowsLink filter={{ ...own, sentiment: "negative" }} count={inPeriod.sentiments.negative} />{" "}
          negative
        </>
      ),
    ],
    ["trend", "Trend", item.trend ? trendLabel(item.trend).label.toLowerCase() : "nothing to compare with"],
  ];
  if (inPeriod.revenue !== null) {
    parts.push([
      "revenue",
      "Revenue",
      <>
        its customers pay <RowsLink filter={own}>{formatNumber(inPeriod.revenue)}</RowsLink>
      </>,
    ]);
  }
  const product = parts.reduce((soFar, [key]) => soFar * scoreParts[key] ** weights[key], 1);
  const priority = PRIORITIES[item.priority];
  return (
    <table
      aria-label="The score, taken apart"
      className="w-full text-left text-xs [&_tr>*]:py-0.75 [&_tr>*]:align-top"
    >
      <tbody>
        {parts.map(([key, name, why], at) => (
          <tr key={key}>
            <th scope="row" className="pr-3 font-medium text-ink-soft">
              {name}
            </th>
            <td className="w-full text-ink-faint">{why}</td>
            <td className="whitespace-nowrap pl-3 text-right tabular-nums">
              {at > 0 && <span className="text-ink-faint">× </span>}
              {factor.format(scoreParts[key])}
              {weights[key] !== 1 && (
                <sup title="Its weight">
                  <span className="sr-only"> to the power of </span>
                  {weights[key]}
                </sup>
              )}
            </td>
          </tr>
        ))}
        <tr className="border-t">
          <th scope="row" className="pr-3 font-medium">
            Score
          </th>
          <td className="text-ink-faint">
            {formatNumber(product)}, scaled so that the highest is 100:{" "}
            <span className={TONES[priority.tone].text}>{priority.label}</span>
          </td>
          <td className="pl-3 text-right font-semibold tabular-nums">{formatNumber(item.score)}</td>
        </tr>
      </tbody>
    </table>
  );
}
