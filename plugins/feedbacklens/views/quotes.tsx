import type { ReactNode } from "react";
import type { Analysis } from "../documents";
import { rowFacts } from "./labels";
import { openQuote } from "./selection";

/** Each opens its row in the source. */
export function Quotes({ analysis: { evidence, source }, ids }: { analysis: Analysis; ids: string[] }) {
  const quotes = ids.flatMap((id) => evidence.find((candidate) => candidate.id === id) ?? []);
  if (quotes.length === 0) return null;
  return (
    <ul aria-label="Quotes" className="space-y-1.5">
      {quotes.map((quote) => (
        <li key={quote.id} className="break-inside-avoid">
          <button
            type="button"
            onClick={() => openQuote(quote.id)}
            className="focus-inset block w-full rounded-r-md border-line-strong border-l-2 px-3 py-0.5 text-left hover:border-accent hover:bg-accent-tint"
          >
            <q dir="auto" className="mr-1">
              {quote.quote}
            </q>{" "}
            {quote.translation && <Translation>{quote.translation}</Translation>}{" "}
            <span className="inline-block text-ink-faint text-xs">
              {rowFacts(quote, source.ratingColumn?.scale).join(" · ")}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Translation({ children }: { children: ReactNode }) {
  return (
    <span dir="auto" className="block text-ink-soft">
      <span className="text-ink-faint text-xs">Translated: </span>
      {children}
    </span>
  );
}
