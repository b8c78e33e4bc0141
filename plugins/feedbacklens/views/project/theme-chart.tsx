import clsx from "clsx";
import { Toolbar } from "radix-ui";
import { useState } from "react";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { Overview, ProjectTheme } from "../../carrying/overview-shape";
import { formatDay, formatRate, formatSpan } from "../labels";
import { sharesOver } from "../shares";
import { reportName } from "./parts";

export const seriesOf = ({ points }: Overview) => ({
  points: points.map(({ count }) => ({ compared: { count } })),
});

/** A project keeps no rows to open, so a column only gives its figures. It is one stop for Tab. */
export function ThemeChart({ overview, theme }: { overview: Overview; theme: ProjectTheme }) {
  const [pointed, setPointed] = useState<string>();
  const { points, unit } = overview;
  const { shares, top } = sharesOver(seriesOf(overview), theme.counts);
  const columns = points.map(({ span, count: of }, at) => {
    const count = theme.counts[at] ?? 0;
    const figures = of
      ? `${formatNumber(count)} of ${formatCount(of, "row")}, ${formatRate({ count, of })}`
      : "no rows";
    return {
      at,
      reading: `${span ? formatSpan(span) : reportName(overview, at)}: ${figures}`,
      ...shares[at],
    };
  });
  const [from, to] = [points[0]?.span?.from, points.at(-1)?.span?.to];
  const title = `Share of rows, by ${unit}`;
  const key = columns.some(({ thin, share }) => thin && share) && "Pale: few rows, not to scale";
  return (
    <figure className="min-w-0 text-ink-faint text-xs">
      <figcaption className="mb-1 font-medium text-ink-soft">{title}</figcaption>
      <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-1.5">
        <div aria-hidden className="-my-1 flex flex-col justify-between text-right tabular-nums">
          <span>{formatRate({ count: top, of: 1 })}</span>
          <span>0</span>
        </div>
        <Toolbar.Root
          aria-label={`${theme.name}: ${title}`}
          className="flex h-20 border-t border-b border-b-line-strong"
          onPointerLeave={() => setPointed(undefined)}
          onBlur={() => setPointed(undefined)}
        >
          {columns.map(({ at, reading, share = 0, thin }) => (
            <Toolbar.Button
              key={at}
              aria-label={reading}
              onPointerEnter={() => setPointed(reading)}
              onFocus={() => setPointed(reading)}
              onClick={() => setPointed(reading)}
              className="focus-inset flex min-w-0 flex-1 flex-col-reverse items-center hover:bg-line"
            >
              <span
                className={clsx("w-3/4 max-w-8 bg-chart-3", thin && "opacity-35")}
                style={{ height: `${100 * Math.min(1, share / top)}%` }}
              />
            </Toolbar.Button>
          ))}
        </Toolbar.Root>
        <p aria-hidden className="col-start-2 mt-0.5 flex justify-between gap-2">
          <span>{from ? formatDay(from) : "First"}</span>
          <span>{to ? formatDay(to) : "Latest"}</span>
        </p>
        <p aria-hidden className={clsx("col-start-2 min-h-4.5", pointed && "text-ink")}>
          {pointed ?? key}
        </p>
      </div>
    </figure>
  );
}
