import { useUrlState } from "@/components/ui/use-url-state";
import type { Analysis } from "../documents";

export type Selection = ReturnType<typeof useSelection>;

/** What the drawer shows: a theme's rows, or the row of a quote. It lives in the address. */
export function useSelection({ themes, evidence }: Analysis) {
  const [params, updateUrl] = useUrlState();
  return {
    theme: themes.find(({ id }) => id === params.get("theme")),
    quote: evidence.find(({ id }) => id === params.get("quote")),
    openTheme: (theme: string) => updateUrl({ theme }, "push"),
    openQuote: (quote: string) => updateUrl({ quote }, "push"),
    close: () => updateUrl({ theme: null, quote: null }),
  };
}
