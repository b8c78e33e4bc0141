import { formatCount, formatMoney } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { SettingsInfo } from "@/server/workbench/shapes/settings";

export function Spending({ settings: { today, budget, currency } }: { settings: SettingsInfo }) {
  return (
    <section aria-labelledby="spending" className="card space-y-3 p-4">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 id="spending" className="font-semibold text-base">
          Spent today <span className="font-normal text-ink-faint text-sm">(UTC)</span>
        </h2>
        <p className="tabular-nums">
          {formatCount(today.tokens, "token")} ·{" "}
          {today.cost === null ? "cost unknown" : formatMoney(today.cost, currency)}
        </p>
      </div>
      {budget && <ProgressBar label="Daily budget used" done={budget.share} />}
      {budget && budget.state !== "ok" ? (
        <Notice tone="warning">{budget.message}</Notice>
      ) : (
        <p className="text-ink-soft">{budget?.message ?? "No daily budget is set."}</p>
      )}
    </section>
  );
}
