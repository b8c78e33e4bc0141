import { formatNumber, formatShare } from "@/components/ui/format";
import type { Accounting, Analysis } from "../documents";

const GROUPS: { key: keyof Accounting; label: string; colour: string }[] = [
  { key: "problemThemes", label: "In a problem theme", colour: "bg-chart-3" },
  {
    key: "unthemedProblems",
    label: "A problem, wish or question that fits no theme",
    colour: "bg-chart-3/45",
  },
  { key: "strengthThemes", label: "In a strength", colour: "bg-chart-5" },
  { key: "unthemedOther", label: "Praise or a remark that fits no theme", colour: "bg-chart-5/45" },
  { key: "nothingSpecific", label: "Nothing specific, such as “good app”", colour: "bg-line-strong" },
  { key: "empty", label: "No text", colour: "bg-line" },
  { key: "failed", label: "Could not be read", colour: "bg-chart-1" },
];

const METHODS = {
  lexical: "Themes were found by shared wording, with no model.",
  model: "A model named or defined some of the themes.",
};

export function RowAccounting({ analysis: { accounting, totals, source, method } }: { analysis: Analysis }) {
  const groups = GROUPS.map((group) => ({ ...group, count: accounting[group.key] })).filter(
    ({ count }) => count > 0,
  );
  return (
    <section aria-label="Where every row went" className="card space-y-3 px-4 py-3.5">
      <h2 className="font-semibold text-base">Where every row went</h2>
      <div className="flex h-2.5 gap-0.5 overflow-hidden rounded-xs">
        {groups.map(({ key, colour, count }) => (
          <span key={key} className={`min-w-0.5 ${colour}`} style={{ flex: count }} />
        ))}
      </div>
      <table className="w-full text-left [&_td]:pl-4 [&_td]:text-right [&_td]:tabular-nums">
        <tbody>
          {groups.map(({ key, label, colour, count }) => (
            <tr key={key} className="border-b">
              <th scope="row" className="w-full py-1.5 font-normal text-ink-soft">
                <span className={`mr-2 inline-block size-2 rounded-xs ${colour}`} />
                {label}
              </th>
              <td>{formatNumber(count)}</td>
              <td className="text-ink-faint">{formatShare(count, totals.count)}</td>
            </tr>
          ))}
          <tr className="*:pt-1.5 *:font-semibold">
            <th scope="row" className="wrap-anywhere">
              All rows of {source.name}
            </th>
            <td>{formatNumber(totals.count)}</td>
            <td />
          </tr>
        </tbody>
      </table>
      <p className="text-ink-faint text-xs">
        {METHODS[method]} Quotes and counts were checked against the file; whether the grouping is right is
        for a reviewer to judge.
      </p>
    </section>
  );
}
