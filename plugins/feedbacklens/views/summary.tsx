import { SlidersHorizontal } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { dayOf } from "../days";
import {
  type Analysis,
  type Backlog,
  currentItems,
  type Item,
  type NoPeriod,
  type Period,
  whyNoPeriod,
} from "../documents";
import { areaAboveFirst } from "../publishing/areas";
import { AccuracyLine } from "./checking/accuracy";
import { KeyFigures } from "./key-figures";
import { ACTIONS, formatSpan } from "./labels";
import { RowsLink } from "./rows-link";
import { rankedOn } from "./selection";

const NAMED_ITEMS = 3;

const NO_PERIOD: Record<NoPeriod, string> = {
  nothingCounted: "Every row is excluded, empty or unreadable.",
  ambiguousDates: "The whole file, since its dates could be day first or month first.",
  fewDates: "The whole file, since it has too few dates.",
  noDates: "The whole file, since it has no dates.",
};

interface SummaryProps {
  analysis: Analysis;
  backlog: Backlog;
  standing: string;
  changeHref?: string;
}

export function Summary({ analysis, backlog, standing, changeHref }: SummaryProps) {
  const { period, method, language, bursts } = analysis;
  const items = currentItems(backlog);
  const decided = backlog.closed.some(({ inPeriod }) => inPeriod.count > 0);
  const nothing = decided ? "No item is left open" : "No problem comes up often enough to rank";
  const unranked = analysis.totals.counted === 0 ? "No row is left to analyse" : nothing;
  const inBursts = bursts.reduce((sum, { count }) => sum + count, 0);
  return (
    <section aria-label="Summary" className="card break-inside-avoid">
      <div className="space-y-3 px-4 py-3.5">
        <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
          <div className="min-w-0 flex-1 basis-64">
            <h2 className="font-semibold text-lg tracking-tight">
              {items.length > 0 ? "What to do next" : unranked}
            </h2>
            <p className="text-ink-faint">
              {period ? `${formatSpan(period)}: ${basisOf(period)}.` : NO_PERIOD[whyNoPeriod(analysis)]}{" "}
              <strong className="hidden font-semibold text-ink print:inline">{standing}</strong>
            </p>
          </div>
          {changeHref && (
            <ButtonLink href={changeHref} className="print:hidden">
              <SlidersHorizontal aria-hidden />
              Change period or weights
            </ButtonLink>
          )}
        </div>
        {backlog.summary && (
          <p className="max-w-3xl whitespace-pre-wrap text-base">
            <span lang={language}>{backlog.summary}</span>{" "}
            <span className="text-ink-faint text-xs">Written by the model, in answer to the goal.</span>
          </p>
        )}
        {items.length > 0 ? (
          <ol className="grid @2xl:auto-cols-fr @2xl:grid-flow-col gap-x-6 gap-y-4">
            {items.slice(0, NAMED_ITEMS).map((item, index) => (
              <li key={item.id} className="min-w-0">
                <RowsLink
                  filter={{ themes: item.themeIds, ...rankedOn(period) }}
                  count={item.inPeriod.count}
                  className="-m-2 block space-y-1 rounded-md p-2 hover:bg-subtle"
                >
                  <p className="font-semibold text-base">
                    <span className="text-ink-faint">{index + 1}.</span> <bdi>{item.title}</bdi>
                  </p>
                  <Badge tone={index === 0 ? "accent" : "neutral"}>
                    Next step: {ACTIONS[item.action].toLowerCase()}
                  </Badge>
                  <p lang={language} className="text-ink-soft">
                    {item.reason}
                  </p>
                </RowsLink>
              </li>
            ))}
          </ol>
        ) : decided ? null : (
          <p className="text-ink-soft">
            A theme needs several rows that say the same thing.{" "}
            <RowsLink filter={{}} className="link">
              Read the rows themselves
            </RowsLink>
            , or try a longer period or a larger export.
          </p>
        )}
        <WeightyArea analysis={analysis} items={items} closed={backlog.closed} />
        {method.fallback && (
          <Notice tone="warning" title="A lesser method was used">
            {method.fallback}
          </Notice>
        )}
      </div>
      <KeyFigures analysis={analysis} />
      <AccuracyLine analysis={analysis} />
      <p className="border-t px-4 py-2 text-ink-faint text-xs">
        {methodOf(analysis)}{" "}
        {inBursts > 0 && (
          <>
            <RowsLink filter={{ burst: "any" }} count={inBursts} noun="row" /> came in{" "}
            <a href="#bursts" className="link">
              bursts of look-alikes
            </a>
            .{" "}
          </>
        )}{" "}
        <span className="print:hidden">Underlined numbers open their rows.</span>
      </p>
    </section>
  );
}

function WeightyArea({ analysis, items, closed }: { analysis: Analysis; items: Item[]; closed: Item[] }) {
  const [area, first] = [areaAboveFirst(analysis, items, closed), items[0]];
  if (!area || !first) return null;
  const within = rankedOn(analysis.period);
  return (
    <p className="text-ink-soft">
      Taken together, the {area.themeIds.length} problems in the area{" "}
      <bdi className="font-medium text-ink">{area.name}</bdi> come up in{" "}
      <RowsLink filter={{ themes: area.themeIds, ...within }} count={area.count} noun="different row" />,
      against <RowsLink filter={{ themes: first.themeIds, ...within }} count={first.inPeriod.count} /> for the
      first item
      {area.ranks.includes(1) && " alone"}.
    </p>
  );
}

function basisOf({ basis, from, to }: Period): string {
  const days = formatCount(dayOf(to) - dayOf(from) + 1, "day");
  return {
    default: `the file’s last ${days}`,
    widened: `widened to ${days}, since fewer held too little feedback`,
    all: "all the file’s dates",
    chosen: `the ${days} that were chosen`,
  }[basis];
}

function methodOf({ method: { grouping, model, inferredRows, edited } }: Analysis): string {
  const way = {
    meaning: "by meaning, on this server",
    wording: "by shared wording",
    model: "by a language model",
  }[grouping];
  return [
    `Themes were found ${way}${model ? ` (${model})` : ""}.`,
    inferredRows > 0 &&
      `A classifier learnt from a sample and labelled the other ${formatCount(inferredRows, "row")}.`,
    edited && "A model then changed them to suit the goal.",
  ]
    .filter(Boolean)
    .join(" ");
}
