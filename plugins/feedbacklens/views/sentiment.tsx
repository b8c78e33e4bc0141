import { formatCount, formatNumber, formatShare } from "@/components/ui/format";
import type { Analysis } from "../documents";
import { sentimentSchema } from "../vocabulary";
import { formatRating, SENTIMENTS } from "./labels";
import { RowsLink } from "./rows-link";
import { Section, StackedBar, Swatch } from "./section";
import { rankedOn } from "./selection";
import { ShareChart, TimeChart } from "./time-chart";

export function SentimentCharts({ analysis: { totals, series, period, source } }: { analysis: Analysis }) {
  const parts = sentimentSchema.options.map((sentiment) => ({
    sentiment,
    ...SENTIMENTS[sentiment],
    count: totals.inPeriod.sentiments[sentiment],
  }));
  const most = Math.max(1, ...(series?.points.map(({ count }) => count) ?? []));
  return (
    <Section
      title="Sentiment"
      hint={`Read from the words${period ? ", in the period and over the whole file" : ""}.`}
    >
      <StackedBar parts={parts} />
      <ul className="mt-1.5 flex flex-wrap gap-x-5">
        {parts.map(({ sentiment, label, colour, count }) => (
          <li key={sentiment} className="text-ink-soft">
            <Swatch colour={colour} />
            {label} <RowsLink filter={{ sentiment, counted: true, ...rankedOn(period) }} count={count} />{" "}
            <span className="text-ink-faint">({formatShare(count, totals.inPeriod.counted)})</span>
          </li>
        ))}
      </ul>
      {series && series.points.length > 1 && (
        <div className="mt-4 grid @xl:grid-cols-2 grid-cols-1 gap-x-8 gap-y-3">
          <TimeChart
            title={`Rows by ${series.unit}`}
            top={formatNumber(most)}
            filter={{ counted: true }}
            period={period}
            columns={series.points.map((point) => ({
              span: point,
              count: point.count,
              reading:
                formatCount(point.count, "row") +
                (point.meanRating === null
                  ? ""
                  : `, rated ${formatRating(point.meanRating, source.ratingColumn?.scale)}`),
              parts: parts.map(({ sentiment, colour }) => ({
                colour,
                height: point.sentiments[sentiment] / most,
              })),
            }))}
          />
          <ShareChart
            title={`Share that is negative, by ${series.unit}`}
            series={series}
            counts={series.points.map(({ compared }) => compared.negative)}
            colour={SENTIMENTS.negative.colour}
            filter={{ counted: true, sentiment: "negative" }}
            period={period}
          />
        </div>
      )}
    </Section>
  );
}
