import { formatNumber, formatShare } from "@/components/ui/format";
import type { Analysis, Backlog } from "../documents";
import { formatDay } from "./labels";

export function Summary({
  analysis: { totals, accounting, source },
  backlog,
}: {
  analysis: Analysis;
  backlog: Backlog;
}) {
  const [first] = backlog.items;
  const problems = accounting.problemThemes + accounting.unthemedProblems;
  const high = backlog.items.filter(({ priority }) => priority === "high").length;
  const { firstDate, lastDate, meanRating } = totals;
  return (
    <section aria-label="Summary" className="card">
      <div className="px-4 py-3.5">
        <h2 className="font-semibold text-lg tracking-tight">
          {first ? (
            <>
              Start with “<bdi>{first.title}</bdi>”
            </>
          ) : (
            "No problem comes up often enough to rank"
          )}
        </h2>
        <p className="mt-0.5 whitespace-pre-wrap text-ink-soft">
          {backlog.summary ??
            first?.reason ??
            "A theme needs several rows that say the same thing. Read the rows themselves under Documents, or try a larger export."}
        </p>
        {backlog.summary && (
          <p className="mt-1 text-ink-faint text-xs">Written by the model, in answer to the goal.</p>
        )}
      </div>
      <dl className="grid @2xl:auto-cols-fr @2xl:grid-flow-col @2xl:grid-cols-none grid-cols-2 gap-x-4 gap-y-3 border-t px-4 py-3">
        <Figure
          name="Rows read"
          value={totals.count}
          note={firstDate && lastDate && `${formatDay(firstDate)} – ${formatDay(lastDate)}`}
        />
        <Figure
          name="Problems and wishes"
          value={problems}
          note={`${formatShare(problems, totals.count)} of the rows`}
        />
        <Figure name="Backlog items" value={backlog.items.length} note={`${high} of high priority`} />
        {meanRating !== null && (
          <Figure name="Mean rating" value={meanRating} note={`out of ${source.ratingColumn?.scale}`} />
        )}
      </dl>
    </section>
  );
}

function Figure({ name, value, note }: { name: string; value: number; note: string | null }) {
  return (
    <div>
      <dt className="text-ink-soft text-xs">{name}</dt>
      <dd className="font-semibold text-xl tracking-tight">{formatNumber(value)}</dd>
      {note && <dd className="text-ink-faint text-xs">{note}</dd>}
    </div>
  );
}
