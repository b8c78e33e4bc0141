import { FAILED } from "@/components/runs/run-filters";
import { formatCost, formatTokens, useCurrency } from "@/components/runs/spent";
import { formatNumber } from "@/components/ui/format";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { type Figures, PERCENTILES } from "@/server/workbench/shapes/statistics";
import { DurationLink } from "./key-figures";
import { EVERY_ROLE, type Filter, RunsLink, successRate } from "./parts";

const COLUMNS = ["Runs", "Failed", "Success", "Median", "p95", "p99", "Tokens", "Cost"];

interface FiguresTableProps {
  /** What a row is. */
  of: string;
  rows: (Figures & { name: string })[];
  labelOf(name: string): string;
  filterOf(name: string): Filter;
}

export function FiguresTable({ of, rows, labelOf, filterOf }: FiguresTableProps) {
  const currency = useCurrency();
  return (
    <ScrollRegion label={`Figures by ${of.toLowerCase()}`} className="max-h-96">
      <table className="w-full table-fixed whitespace-nowrap text-right tabular-nums min-w-4xl [&_:is(td,th)]:pr-4">
        <thead className="sticky top-0 bg-subtle text-ink-faint text-xs **:font-medium">
          <tr className="h-8">
            <th scope="col" className="w-1/5 pl-4 text-left">
              {of}
            </th>
            {COLUMNS.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="text-ink-soft">
          {rows.map((row) => {
            const filter = filterOf(row.name);
            const count = (runs: number, more?: Filter) =>
              runs > 0 ? <RunsLink filter={{ ...filter, ...more }}>{formatNumber(runs)}</RunsLink> : 0;
            return (
              <tr key={row.name} className="h-8 border-t hover:bg-subtle/60">
                <th
                  scope="row"
                  title={labelOf(row.name)}
                  className="truncate pl-4 text-left font-medium text-ink"
                >
                  {labelOf(row.name)}
                </th>
                <td>{count(row.runs)}</td>
                <td>{count(row.failed, { status: FAILED })}</td>
                <td>{successRate(row)}</td>
                {PERCENTILES.map((name) => (
                  <td key={name}>
                    <DurationLink ms={row.durationMs?.[name]} filter={filter} />
                  </td>
                ))}
                <td>
                  {row.spent.tokens > 0 ? (
                    <RunsLink filter={{ ...filter, ...EVERY_ROLE }}>{formatTokens(row.spent)}</RunsLink>
                  ) : (
                    "–"
                  )}
                </td>
                <td>{formatCost(row.spent, currency)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </ScrollRegion>
  );
}
