import { FAILED } from "@/components/runs/run-filters";
import { formatCost, formatTokens, useCurrency } from "@/components/runs/spent";
import { formatDuration, formatNumber, formatShare } from "@/components/ui/format";
import type { Figures } from "@/server/workbench/shapes/statistics";
import { EVERY_ROLE, Figure, type Filter, RunsLink, successRate } from "./parts";

/** A percentile opens the runs that took at least as long. */
export function DurationLink({ ms, filter }: { ms: number | undefined; filter: Filter }) {
  if (ms === undefined) return "–";
  return (
    <RunsLink filter={{ ...filter, status: "succeeded", minDurationMs: String(ms) }}>
      {formatDuration(ms)}
    </RunsLink>
  );
}

export function KeyFigures({ total, filter }: { total: Figures; filter: Filter }) {
  const currency = useCurrency();
  const { runs, succeeded, failed, durationMs, spent } = total;
  const others = runs - succeeded - failed;
  const spenders = { ...filter, ...EVERY_ROLE };
  return (
    <dl className="card grid grid-cols-2 gap-x-6 gap-y-3 px-4 py-3 md:grid-cols-3 lg:grid-cols-5">
      <Figure name="Runs" value={<RunsLink filter={filter}>{formatNumber(runs)}</RunsLink>}>
        {others > 0 && `${formatNumber(others)} cancelled or under way`}
      </Figure>
      <Figure name="Success rate" value={successRate(total)}>
        <RunsLink filter={{ ...filter, status: "succeeded" }}>{formatNumber(succeeded)} succeeded</RunsLink>,{" "}
        <RunsLink filter={{ ...filter, status: FAILED }}>{formatNumber(failed)} failed</RunsLink>
      </Figure>
      <Figure name="Median working time" value={<DurationLink ms={durationMs?.p50} filter={filter} />}>
        {durationMs &&
          (["p95", "p99"] as const).map((name) => (
            <span key={name} className="mr-2 inline-block">
              {name}: <DurationLink ms={durationMs[name]} filter={filter} />
            </span>
          ))}
      </Figure>
      <Figure
        name="Tokens"
        value={spent.tokens > 0 ? <RunsLink filter={spenders}>{formatTokens(spent)}</RunsLink> : "–"}
      >
        {spent.tokens > 0 ? "with child runs, questions and trials" : "no model was called"}
      </Figure>
      <Figure name="Cost" value={formatCost(spent, currency)}>
        {spent.unpricedTokens > 0 &&
          `${formatShare(spent.unpricedTokens, spent.tokens)} of the tokens had no price`}
      </Figure>
    </dl>
  );
}
