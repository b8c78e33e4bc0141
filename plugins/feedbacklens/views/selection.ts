import { useUrlState } from "@/components/ui/use-url-state";
import type { Analysis, Evidence } from "../documents";

export type Selection = ReturnType<typeof useSelection>;

/** What the drawer shows: a theme's rows, one of those rows, or the row of a quote. It lives in the address. */
export function useSelection({ themes, evidence }: Analysis) {
  const [params, updateUrl] = useUrlState();
  const none = { theme: null, row: null, quote: null };
  const quote = evidence.find(({ id }) => id === params.get("quote"));
  return {
    theme: themes.find(({ id }) => id === params.get("theme")),
    quote,
    row: quote?.row ?? (Number(params.get("row")) || undefined),
    openTheme: (theme: string) => updateUrl({ ...none, theme }, "push"),
    openQuote: ({ id }: Evidence) => updateUrl({ ...none, quote: id }, "push"),
    openRow: (row: number | null) => updateUrl({ row: row === null ? null : String(row) }),
    close: () => updateUrl(none),
  };
}
