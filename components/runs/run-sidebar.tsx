import clsx from "clsx";
import type { ReactNode } from "react";
import { ReviewPanel } from "@/components/review/review-panel";
import { Facts } from "@/components/ui/facts";
import { formatDuration, formatNumber } from "@/components/ui/format";
import { Progress } from "@/components/ui/progress-bar";
import { Status, type StatusName } from "@/components/ui/status";
import { type EventData, isFinished, type RunEvent } from "@/server/runtime/events";
import type { Metrics, RunDetail } from "@/server/workbench/api";
import type { RunSnapshot } from "./use-run";

interface Item {
  title: string;
  status: StatusName;
  progress?: EventData<"tool.progress">;
}

export function RunSidebar({
  snapshot: { run, steps, todos, metrics, manifest },
  events,
}: {
  snapshot: RunSnapshot;
  events: RunEvent[];
}) {
  const active = !isFinished(run.status);
  const latest = events.findLast(({ type }) => type.startsWith("tool."));
  const progress = latest?.type === "tool.progress" ? latest.data : undefined;
  const shownSteps = steps.map((step): Item => (step.status === "running" ? { ...step, progress } : step));
  // The model leaves its todos as they were when the run ended.
  const shownTodos = todos.map(
    (todo): Item => (!active && todo.status === "running" ? { ...todo, status: "interrupted" } : todo),
  );
  return (
    <aside
      aria-label="About this run"
      className={clsx("card top-4 min-w-0 divide-y lg:sticky print:hidden", active && "max-lg:order-first")}
    >
      {run.review && (
        <Section id="review" title="Review">
          <ReviewPanel runId={run.id} state={run.review.state} manifest={manifest} />
        </Section>
      )}
      <Section id="plan" title="Plan">
        <Checklist items={shownSteps} />
      </Section>
      {todos.length > 0 && (
        <Section id="todos" title="The model’s todos">
          <Checklist items={shownTodos} />
        </Section>
      )}
      {run.notes.length > 0 && (
        <Section id="notes" title="What was assumed">
          <ul className="space-y-1.5 text-ink-soft">
            {[...new Set(run.notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Section>
      )}
      <Section id="metrics" title="Metrics">
        <RunFacts run={run} metrics={metrics} />
      </Section>
    </aside>
  );
}

function Section({ id, title, children }: { id: string; title: string; children: ReactNode }) {
  return (
    <section id={id} aria-label={title} className="p-4">
      <h2 className="mb-2 font-semibold">{title}</h2>
      {children}
    </section>
  );
}

function Checklist({ items }: { items: Item[] }) {
  return (
    <ol className="space-y-1.5">
      {items.map(({ title, status, progress }, index) => (
        <li
          // biome-ignore lint/suspicious/noArrayIndexKey: todos have no id, and their titles may repeat
          key={index}
          className={clsx("flex items-start gap-2", status === "running" ? "font-medium" : "text-ink-soft")}
        >
          <span className="flex pt-0.5">
            <Status status={status} as="icon" />
          </span>
          <div className="min-w-0 flex-1">
            {title}
            {progress && <Progress doing={progress.doing} done={progress.done} />}
          </div>
        </li>
      ))}
    </ol>
  );
}

function RunFacts({ run: { model, limits, ...run }, metrics }: { run: RunDetail; metrics: Metrics }) {
  const used = (amount: number, limit: number) => (
    <>
      {formatNumber(amount)} <span className="text-ink-faint">of {formatNumber(limit)}</span>
    </>
  );
  return (
    <Facts
      facts={[
        ["Working time", formatDuration(metrics.durationMs)],
        ["Tool calls", used(metrics.toolCalls, limits.maxToolCalls)],
        ["Failed tool calls", metrics.toolFailures || null],
        ["Model turns", run.planner === "workflow" ? null : used(metrics.iterations, limits.maxIterations)],
        ["Model calls", model && formatNumber(metrics.modelCalls)],
        ["Tokens", model && used(metrics.inputTokens + metrics.outputTokens, limits.maxTokens)],
        ["Retries", metrics.retries ? used(metrics.retries, limits.maxRetries) : null],
        ["Failed checks", metrics.failedChecks || null],
        ["Planner", run.planner],
        ["Model", model?.name ?? "none"],
        ["Skill", run.skill],
        ["Plugin", `${run.plugin} ${run.pluginVersion}`],
      ]}
    />
  );
}
