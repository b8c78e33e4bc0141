import { useInfiniteQuery } from "@tanstack/react-query";
import { Button } from "@/components/ui/button";
import { LoadError, Loaded } from "@/components/ui/states";
import { themeRowsResult } from "../query-shapes";
import { KINDS, rowFacts } from "./labels";
import type { RowsProps } from "./rows-drawer";

const PAGE = 50;

export function ThemeRows({ themeId, analysis, selection, digest, query }: RowsProps & { themeId: string }) {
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
                <li key={row.row} className="border-b">
                  <button
                    type="button"
                    onClick={() => selection.openRow(row.row)}
                    className="focus-inset block w-full px-5 py-2.5 text-left hover:bg-subtle"
                  >
                    <span dir="auto" className="line-clamp-4">
                      {row.text}
                    </span>{" "}
                    <span className="mt-0.5 block text-ink-faint text-xs">
                      {[
                        `Row ${row.row}`,
                        KINDS[row.kind].label,
                        ...rowFacts(row, analysis.source.ratingColumn?.scale),
                      ].join(" · ")}
                    </span>
                  </button>
                </li>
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
