import clsx from "clsx";
import { formatDuration } from "@/components/ui/format";
import { TIME_USES, type TimeUse, type Totals } from "./timeline/time-use";

const HATCHED = "bg-[repeating-linear-gradient(135deg,currentColor_0_2px,transparent_2px_4px)]";

/** `always` is for those that are listed even if they took no time. */
export const USES: Record<TimeUse, { label: string; means: string; paint: string; always?: true }> = {
  queue: { label: "Queue", means: "Waiting for a worker", paint: "bg-ink-faint", always: true },
  model: {
    label: "Model",
    means: "At least one request to a model was out",
    paint: "bg-chart-3",
    always: true,
  },
  agent: {
    label: "Agent",
    means: "An outside agent worked, with its model and its tools",
    paint: "bg-chart-4",
  },
  tool: {
    label: "Tools",
    means: "A tool or a check ran, with no model asked",
    paint: "bg-chart-5",
    always: true,
  },
  human: {
    label: "People",
    means: "Waiting for a person to answer, allow or resume",
    paint: "bg-chart-2",
    always: true,
  },
  place: {
    label: "Provider’s line",
    means: "Waiting for a place at the provider, after the first second",
    paint: `${HATCHED} text-chart-3`,
  },
  retry: { label: "Retry waits", means: "Waiting to try again", paint: `${HATCHED} text-chart-2` },
  children: { label: "Child runs", means: "Waiting for child runs", paint: "bg-chart-4" },
  down: {
    label: "Lost with a worker",
    means: "From a worker’s last event to the takeover, including any work that it did not get to record",
    paint: `${HATCHED} text-chart-1`,
  },
  runtime: { label: "Between calls", means: "RunLens planned and recorded", paint: "bg-line-strong" },
  reused: {
    label: "Reused",
    means: "Spent by the run that this one was forked from",
    paint: `${HATCHED} text-ink-faint`,
  },
};

/** The bars' colours, and how the run's time divides among them. */
export function TimeLegend({ totals }: { totals: Totals }) {
  return (
    <ul aria-label="Where the time went" className="flex flex-wrap gap-x-4 gap-y-0.5 text-ink-soft text-xs">
      {TIME_USES.filter((use) => USES[use].always || totals[use] > 0).map((use) => (
        <li key={use} title={USES[use].means} className="flex items-center gap-1.5">
          <span className={clsx("size-2.5 rounded-xs", USES[use].paint)} />
          {USES[use].label} <span className="text-ink-faint tabular-nums">{formatDuration(totals[use])}</span>
        </li>
      ))}
    </ul>
  );
}
