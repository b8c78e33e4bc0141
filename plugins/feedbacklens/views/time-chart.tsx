import clsx from "clsx";
import { Toolbar } from "radix-ui";
import { useState } from "react";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { Series, Span } from "../documents";
import type { RowFilter } from "../queries/shapes";
import { formatDay, formatRate, formatSpan } from "./labels";
import { RowsLink } from "./rows-link";
import { during } from "./selection";
import { type Bases, sharesOver } from "./shares";

interface Column {
  span: Span;
  /** The rows that it opens. */
  count: number;
  /** Its figures in words. */
  reading: string;
  /** From the bottom up, with 1 for the chart's full height. */
  parts: { colour: string; height: number }[];
  pale?: boolean;
}

interface TimeChartProps {
  title: string;
  /** The value at the full height. */
  top: string;
  columns: Column[];
  filter: RowFilter;
  period: Span | null;
}

/** Columns over time. It is one stop for Tab; the arrow keys read each column, and Enter opens its rows. */
export function TimeChart({ title, top, columns, filter, period }: TimeChartProps) {
  const [pointed, setPointed] = useState<Column>();
  const [first, last] = [columns[0], columns.at(-1)];
  if (!first || !last) return null;
  const inPeriod = ({ span }: Column) => period !== null && span.to >= period.from && span.from <= period.to;
  const marksPeriod = !columns.every(inPeriod);
  const key = [
    marksPeriod && "Shaded: the period",
    columns.some(({ pale, count }) => pale && count > 0) && "Pale: few rows, not to scale",
  ];
  return (
    <figure className="min-w-0 text-ink-faint text-xs">
      <figcaption className="mb-1 font-medium text-ink-soft">{title}</figcaption>
      <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-1.5">
        <div aria-hidden className="-my-2 flex flex-col justify-between text-right tabular-nums">
          <span className="mt-1">{top}</span>
          <span className="mb-1">0</span>
        </div>
        <Toolbar.Root
          aria-label={title}
          className="flex h-20 border-t border-b border-b-line-strong"
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
        >
          {columns.map((column) => (
            <Toolbar.Link key={column.span.from} asChild>
              <RowsLink
                filter={{ ...filter, ...during(column.span) }}
                count={column.count}
                aria-label={`${formatSpan(column.span)}: ${column.reading}`}
                onPointerEnter={() => setPointed(column)}
                onFocus={() => setPointed(column)}
                className={clsx(
                  "focus-inset flex min-w-0 flex-1 flex-col-reverse items-center hover:bg-line",
                  marksPeriod && inPeriod(column) && "bg-accent-tint",
                )}
              >
                {column.parts.map(({ colour, height }) => (
                  <span
                    key={colour}
                    className={clsx("w-3/4 max-w-8", colour, column.pale && "opacity-35")}
                    style={{ height: `${100 * Math.min(1, height)}%` }}
                  />
                ))}
              </RowsLink>
            </Toolbar.Link>
          ))}
        </Toolbar.Root>
        <p aria-hidden className="col-start-2 mt-0.5 flex justify-between gap-2">
          <span>{formatDay(first.span.from)}</span>
          <span>{formatDay(last.span.to)}</span>
        </p>
        <p aria-hidden className={clsx("col-start-2 min-h-4.5 truncate", pointed && "text-ink")}>
          {pointed ? `${formatSpan(pointed.span)}: ${pointed.reading}` : key.filter(Boolean).join(" · ")}
        </p>
      </div>
    </figure>
  );
}

/** The rows that meet `filter`, of which there are `counts`, as a share of each point's rows. */
export function ShareChart({
  series,
  counts,
  colour,
  ...chart
}: Pick<TimeChartProps, "title" | "filter" | "period"> & {
  series: Series;
  counts: number[];
  colour: string;
}) {
  const { shares, top } = sharesOver(series, counts);
  const columns = series.points.map((point, at): Column => {
    const [count, of] = [counts[at] ?? 0, point.compared.count];
    return {
      span: point,
      count,
      reading: `${formatNumber(count)} of ${formatCount(of, "row")}, ${formatRate({ count, of })}`,
      parts: [{ colour, height: (shares[at]?.share ?? 0) / top }],
      pale: shares[at]?.thin,
    };
  });
  const hasCampaign = series.points.some(({ count, compared }) => compared.count < count);
  const without = hasCampaign && {
    title: `${chart.title}, less look-alike praise`,
    filter: { ...chart.filter, compared: true as const },
  };
  return <TimeChart {...chart} {...without} top={formatRate({ count: top, of: 1 })} columns={columns} />;
}

/** A `ShareChart` at the size of a word. */
export function Sparkline({ series, counts }: { series: Bases; counts: number[] }) {
  const { shares, top } = sharesOver(series, counts);
  const columns = (wanted: boolean) =>
    shares
      .map(({ share, thin }, at) => (thin === wanted ? `M${at + 0.5} 1v${-Math.min(1, share / top)}` : ""))
      .join("");
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${shares.length} 1`}
      preserveAspectRatio="none"
      className="h-4 w-16 shrink-0 border-b stroke-chart-3"
    >
      <path d={columns(false)} strokeWidth={0.75} />
      <path d={columns(true)} strokeWidth={0.75} opacity={0.35} />
    </svg>
  );
}
