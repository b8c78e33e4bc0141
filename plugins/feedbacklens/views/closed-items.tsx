import clsx from "clsx";
import { dateOf, dayOf } from "../days";
import type { Analysis, Item } from "../documents";
import { ItemControls } from "./editing/item-controls";
import { HowMade } from "./how-made";
import { formatDay } from "./labels";
import { ItemMarks } from "./marks";
import { RowsLink } from "./rows-link";
import { FOLDED, Section, useFold } from "./section";
import { rankedOn } from "./selection";

const SHOWN_AT_FIRST = 6;

export function ClosedItems({ analysis, items }: { analysis: Analysis; items: Item[] }) {
  const { isFolded, button } = useFold(items.length, SHOWN_AT_FIRST, "items");
  return (
    <Section flush title="Rejected and shipped" hint="They are not ranked. Their rows are still counted.">
      <ul>
        {items.map((item, index) => (
          <li
            key={item.id}
            className={clsx(
              "flex break-inside-avoid items-baseline gap-x-4 border-t px-4 py-2",
              isFolded(index) && FOLDED,
            )}
          >
            <div className="min-w-0 flex-1">
              <h3 className="font-medium">
                <bdi className="mr-1">{item.title}</bdi> <ItemMarks item={item} analysis={analysis} />
              </h3>
              <p className="text-ink-soft">
                <bdi>{item.decision?.reason}</bdi>
              </p>
              {item.decision?.inherited && <Earlier item={item} />}
            </div>
            <span className="whitespace-nowrap tabular-nums">
              <RowsLink
                filter={{ themes: item.themeIds, ...rankedOn(analysis.period) }}
                count={item.inPeriod.count}
                noun="row"
              />
            </span>
            <span className="-mx-2 -mt-0.5 flex self-start print:hidden">
              <HowMade look="icon" subject={item.id} label={item.title} />
              <ItemControls item={item} />
            </span>
          </li>
        ))}
      </ul>
      {button && <div className="border-t p-1.5 print:hidden">{button}</div>}
    </Section>
  );
}

function Earlier({ item: { themeIds, sinceClosed } }: { item: Item }) {
  if (!sinceClosed) return <p className="text-ink-faint text-xs">Decided in an earlier report.</p>;
  const { after, count } = sinceClosed;
  const filter = { themes: themeIds, from: dateOf(dayOf(after) + 1) };
  return (
    <p className="text-ink-faint text-xs">
      Decided in an earlier report, which ran to {formatDay(after)}.{" "}
      {count > 0 ? <RowsLink filter={filter} count={count} noun="row" /> : "None"} since.
    </p>
  );
}
