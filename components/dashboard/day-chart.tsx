import type { PointerEvent } from "react";
import type { PeriodStatistics } from "@/server/workbench/shapes/statistics";
import { type Filter, formatDay, RunsLink } from "./parts";

export type Day = PeriodStatistics["days"][number];

export interface Chart {
  title: string;
  /** Each is drawn from zero, over those before it. `colour` is a text colour. */
  layers: { name?: string; colour: string; height(day: Day): number }[];
  format(height: number): string;
  /** A day's figures in words. */
  reading(day: Day): string;
  /** With the day, the runs that a column opens. */
  filter: Filter;
  whenEmpty: string;
}

interface DayChartProps {
  chart: Chart;
  days: Day[];
  /** The charts share it, so that one day is read across them all. */
  pointed: number | undefined;
  onPoint(index: number | undefined): void;
}

/** A column for each day. The table behind it gives the keyboard and screen readers the same figures and links. */
export function DayChart({ chart, days, pointed, onPoint }: DayChartProps) {
  const { title, layers, format, reading, filter, whenEmpty } = chart;
  const top = Math.max(...layers.flatMap(({ height }) => days.map(height)));
  const day = pointed === undefined ? undefined : days[pointed];
  const ticks = new Set(
    [0, (days.length - 1) / 2, days.length - 1].map((at) => days[Math.floor(at)]?.name ?? ""),
  );
  const point = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPoint(Math.min(days.length - 1, Math.max(0, Math.floor((days.length * (clientX - left)) / width))));
  };
  return (
    <figure className="min-w-0 text-ink-faint text-xs">
      <figcaption className="mb-2 flex gap-3 whitespace-nowrap">
        <span className="mr-auto truncate font-medium text-ink-soft">{title}</span>
        {day ? (
          <span className="text-ink tabular-nums">
            {formatDay(day.name)}: {reading(day)}
          </span>
        ) : (
          layers.toReversed().map(
            ({ name, colour }) =>
              name && (
                <span key={name}>
                  <span className={`mr-1.5 inline-block size-2 rounded-xs bg-current ${colour}`} />
                  {name}
                </span>
              ),
          )
        )}
      </figcaption>
      {top > 0 ? (
        <div aria-hidden className="grid grid-cols-[4.5rem_minmax(0,1fr)] gap-x-1.5">
          <div className="-my-2 flex flex-col justify-between whitespace-nowrap text-right tabular-nums">
            <span>{format(top)}</span>
            <span>0</span>
          </div>
          <div
            className="relative h-24 border-y border-b-line-strong"
            onPointerDown={point}
            onPointerMove={point}
            onPointerLeave={({ pointerType }) => pointerType === "mouse" && onPoint(undefined)}
          >
            <svg
              aria-hidden
              viewBox={`0 0 ${days.length} 1`}
              preserveAspectRatio="none"
              className="size-full"
            >
              {layers.map(({ colour, height }) => (
                <path
                  key={colour}
                  className={`stroke-current ${colour}`}
                  strokeWidth={Math.min(0.72, days.length / 12)}
                  d={days.map((each, at) => `M${at + 0.5} 1v${(-height(each) / top).toFixed(4)}`).join("")}
                />
              ))}
            </svg>
            {day && (
              <RunsLink
                filter={{ ...filter, from: day.name, to: day.name }}
                tabIndex={-1}
                className="absolute inset-y-0 bg-ink/10"
                style={{
                  left: `${(100 * days.indexOf(day)) / days.length}%`,
                  width: `${100 / days.length}%`,
                }}
              />
            )}
          </div>
          <p className="col-start-2 mt-0.5 flex justify-between *:only:mx-auto">
            {[...ticks].map((name) => (
              <span key={name}>{formatDay(name)}</span>
            ))}
          </p>
        </div>
      ) : (
        <p className="grid h-24 place-items-center rounded-md bg-subtle px-4 text-center">{whenEmpty}</p>
      )}
    </figure>
  );
}
