import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatCount, formatNumber } from "@/components/ui/format";
import type { Analysis, Item } from "../documents";
import { ACTIONS, PRIORITIES, rowFacts } from "./labels";
import type { Selection } from "./selection";

const SHOWN_AT_FIRST = 10;

export function BacklogList({
  items,
  ...shared
}: {
  analysis: Analysis;
  items: Item[];
  selection: Selection;
}) {
  const [all, setAll] = useState(false);
  return (
    <section aria-label="Backlog" className="card">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 px-4 py-3">
        <h2 className="font-semibold text-base">Backlog</h2>
        <p className="text-ink-faint text-xs">
          Score is reach × severity × dissatisfaction. Open a quote to see its source row.
        </p>
      </div>
      <ol>
        {items.slice(0, all ? undefined : SHOWN_AT_FIRST).map((item, index) => (
          <BacklogItem key={item.id} item={item} rank={index + 1} {...shared} />
        ))}
      </ol>
      {items.length > SHOWN_AT_FIRST && (
        <div className="border-t p-2">
          <Button variant="quiet" className="w-full" onClick={() => setAll(!all)}>
            {all ? `Show the first ${SHOWN_AT_FIRST}` : `Show all ${items.length} items`}
          </Button>
        </div>
      )}
    </section>
  );
}

function BacklogItem({
  item,
  rank,
  analysis,
  selection,
}: {
  item: Item;
  rank: number;
  analysis: Analysis;
  selection: Selection;
}) {
  const themes = analysis.themes.filter(({ id }) => item.themeIds.includes(id));
  const quotes = item.evidenceIds.flatMap(
    (id) => analysis.evidence.find((evidence) => evidence.id === id) ?? [],
  );
  const { reach, severity, dissatisfaction } = item.scoreParts;
  const priority = PRIORITIES[item.priority];
  return (
    <li className="grid grid-cols-[1.5rem_minmax(0,1fr)] gap-x-2.5 border-t px-4 py-3.5">
      <span
        aria-hidden
        className="grid h-5.5 place-items-center rounded-md bg-subtle font-medium text-ink-soft text-xs tabular-nums"
      >
        {rank}
      </span>
      <div className="grid @3xl:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] grid-cols-1 items-start gap-x-8 gap-y-2.5">
        <div className="space-y-1.5">
          <h3 className="font-semibold text-base">{item.title}</h3>
          <p className="flex flex-wrap items-center gap-x-1.5 gap-y-1">
            <Badge tone={priority.tone}>
              {priority.label}
              <span className="sr-only"> priority</span>
            </Badge>
            <Badge>{ACTIONS[item.action]}</Badge>
            {themes.map((theme) => (
              <button
                key={theme.id}
                type="button"
                className="link mx-1 text-left"
                onClick={() => selection.openTheme(theme.id)}
              >
                {themes.length > 1 && `${theme.name}: `}
                {formatCount(theme.count, "row")}
              </button>
            ))}
          </p>
          {item.description && <p className="whitespace-pre-wrap">{item.description}</p>}
          <p className="text-ink-soft">{item.reason}</p>
          <p className="text-ink-faint text-xs">
            Score {formatNumber(item.score)} = {formatNumber(reach)} × {severity} × {dissatisfaction}
          </p>
        </div>
        <ul aria-label="Quotes" className="space-y-1.5">
          {quotes.map((evidence) => (
            <li key={evidence.id}>
              <button
                type="button"
                onClick={() => selection.openQuote(evidence.id)}
                className="focus-inset block w-full rounded-r-md border-line-strong border-l-2 px-3 py-1 text-left hover:border-accent hover:bg-accent-tint"
              >
                <q dir="auto" className="mr-1">
                  {evidence.quote}
                </q>{" "}
                <span className="inline-block text-ink-faint text-xs">
                  {[`Row ${evidence.row}`, ...rowFacts(evidence, analysis.source.ratingColumn?.scale)].join(
                    " · ",
                  )}
                </span>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </li>
  );
}
