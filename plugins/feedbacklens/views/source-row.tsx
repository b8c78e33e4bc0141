import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { Loaded } from "@/components/ui/states";
import type { Evidence } from "../documents";
import { sourceRowResult } from "../reading/source-row-shape";

export type Queries = Pick<PluginViewProps, "digest" | "query">;

export function SourceRow({ row, marked, digest, query }: Queries & { row: number; marked?: Evidence }) {
  const source = useQuery({
    queryKey: ["feedbacklens", digest, "source_row", row],
    queryFn: async () => sourceRowResult.parse(await query("source_row", { row })),
    // The cells are the same in every revision.
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded what="the row" query={source}>
      {({ cells }) => (
        <dl>
          {cells
            .toSorted((a, b) => Number(b.analysed) - Number(a.analysed))
            .map(({ column, name, text, analysed }) => (
              <div
                key={column}
                className={
                  analysed ? "mb-4" : "grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)] gap-4 border-t py-2"
                }
              >
                <dt className="text-ink-faint">
                  <span className="mr-1 font-mono text-xs">{column}</span> {name}
                </dt>
                <dd
                  dir="auto"
                  className={clsx(
                    "whitespace-pre-wrap",
                    analysed && "mt-1.5 rounded-lg border bg-canvas px-3.5 py-3 text-base leading-relaxed",
                  )}
                >
                  {marked?.column === column ? (
                    <Marked text={text} evidence={marked} />
                  ) : (
                    text || <span className="text-ink-faint">empty</span>
                  )}
                </dd>
              </div>
            ))}
        </dl>
      )}
    </Loaded>
  );
}

function reveal(mark: HTMLElement | null) {
  mark?.scrollIntoView({ block: "nearest" });
}

function Marked({ text, evidence: { start, quote } }: { text: string; evidence: Evidence }) {
  const end = start + quote.length;
  return (
    <>
      {text.slice(0, start)}
      <mark ref={reveal}>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </>
  );
}
