import { formatCount, formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import { formatSpan } from "../labels";
import { Card, type PartProps, ReportLink } from "./parts";

export function Reports(props: PartProps) {
  const { reports, dropped } = props.overview;
  return (
    <Card title="Approved reports" hint="A row that several exports hold counts once, with the first.">
      <ol reversed>
        {[...reports.entries()].reverse().map(([at, { runId, approvedAt, rows, added, span }]) => (
          <li
            key={runId}
            className="flex flex-wrap items-baseline justify-between gap-x-4 border-t px-4 py-2"
          >
            <ReportLink {...props} at={at} />
            <span className="text-ink-soft text-xs">
              {added < rows && `${formatNumber(added)} new of `}
              {formatCount(rows, "row")}
              {span && `, ${formatSpan(span)}`} · approved <Time at={approvedAt} />
            </span>
          </li>
        ))}
      </ol>
      {dropped.length > 0 && (
        <p className="wrap-anywhere border-t px-4 py-2 text-ink-soft text-xs">
          Dropped, and not proposed again: {dropped.map(({ name }) => `“${name}”`).join(", ")}.
        </p>
      )}
    </Card>
  );
}
