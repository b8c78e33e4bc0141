import { useInfiniteQuery } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { LoadError, Loaded } from "@/components/ui/states";
import { themeRowsResult } from "../query-shapes";
import { KINDS, rowFacts } from "./labels";
import { type Queries, SourceRow } from "./source-row";

const PAGE = 50;

export function ThemeRows({ themeId, scale, digest, query }: Queries & { themeId: string; scale?: number }) {
  const list = useInfiniteQuery({
    queryKey: ["feedbacklens", digest, "theme_rows", themeId],
    queryFn: async ({ pageParam }) =>
      themeRowsResult.parse(await query("theme_rows", { themeId, offset: pageParam, limit: PAGE })),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _pages, offset) => (offset + PAGE < total ? offset + PAGE : null),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded what="the rows" query={list}>
      {({ pages }) => (
        <>
          <ul aria-label="Rows" className="-mx-5 -mt-5 mb-4">
            {pages
              .flatMap((page) => page.rows)
              .map((row) => (
                <Row
                  key={row.row}
                  text={row.text}
                  facts={[`Row ${row.row}`, KINDS[row.kind].label, ...rowFacts(row, scale)]}
                >
                  <SourceRow digest={digest} query={query} row={row.row} />
                </Row>
              ))}
          </ul>
          {list.error ? (
            <LoadError what="more rows" query={{ ...list, refetch: list.fetchNextPage }} />
          ) : (
            list.hasNextPage && (
              <Button className="w-full" onClick={() => list.fetchNextPage({ cancelRefetch: false })}>
                Show more rows
              </Button>
            )
          )}
        </>
      )}
    </Loaded>
  );
}

/** `children` are rendered, and so fetched, only once the row is opened. */
function Row({ text, facts, children }: { text: string; facts: string[]; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <li className="border-b">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="focus-inset group flex w-full gap-3 px-5 py-2.5 text-left hover:bg-subtle aria-expanded:bg-subtle"
      >
        <span className="min-w-0 flex-1">
          <span dir="auto" className="line-clamp-4">
            {text}
          </span>{" "}
          <span className="mt-0.5 block text-ink-faint text-xs">{facts.join(" · ")}</span>
        </span>
        <ChevronDown
          aria-hidden
          className="mt-0.5 size-4 shrink-0 text-ink-faint group-aria-expanded:rotate-180"
        />
      </button>
      {open && <div className="px-5 pt-3 pb-1">{children}</div>}
    </li>
  );
}
