import { formatCount } from "@/components/ui/format";
import { dateOf, dayOf } from "../days";
import type { Analysis, Contrast, Item, Share } from "../documents";
import type { RowFilter } from "../queries/shapes";
import { formatDay, formatRate, formatSpan, trendLabel, whyWithheld } from "./labels";
import { RowsLink } from "./rows-link";
import { during, rankedOn } from "./selection";

/** What the rows say of an item over time, by version and by segment. */
export function Claims({
  item,
  analysis: { comparison, period, source, bursts },
}: {
  item: Item;
  analysis: Analysis;
}) {
  const { themeIds: themes, trend, inPeriod, stragglers } = item;
  const own = { themes, ...rankedOn(period) };
  const base: RowFilter = bursts.length > 0 ? { compared: true } : {};
  const withheld = trend && whyWithheld(trend);
  return (
    <ul aria-label="Figures" className="space-y-1 text-ink-soft text-xs [&_b]:font-medium [&_b]:text-ink">
      {trend && comparison && (
        <li>
          <b>{trendLabel(trend).label}:</b>{" "}
          <Rate themes={themes} share={trend.now} among={{ ...base, ...during(comparison.now) }} /> in{" "}
          <span className="whitespace-nowrap">{formatSpan(comparison.now)}</span>, against{" "}
          <Rate themes={themes} share={trend.before} among={{ ...base, ...during(comparison.before) }} /> in{" "}
          <span className="whitespace-nowrap">{formatSpan(comparison.before)}</span>.
          {withheld && ` ${withheld.reason}, so no trend is claimed.`}
          {base.compared && " Look-alike praise is left out."}
        </li>
      )}
      {item.contrasts.map((contrast) => {
        const { name, filter } = groupOf(contrast, source);
        return (
          <li key={name}>
            <b>{name}:</b>{" "}
            <Rate
              themes={themes}
              share={contrast.inside}
              among={{ ...base, ...filter, ...rankedOn(period) }}
            />
            , against{" "}
            <Rate
              themes={themes}
              share={contrast.outside}
              among={{ ...base, ...filter, ...rankedOn(period), others: true }}
            />{" "}
            {contrast.scope === "since_version" ? "on earlier versions" : "elsewhere"}.
          </li>
        );
      })}
      {stragglers && inPeriod.lastDate && (
        <li>
          <b>Quiet lately:</b> only{" "}
          <RowsLink
            filter={{ themes, from: dateOf(dayOf(stragglers.after) + 1), to: inPeriod.lastDate }}
            count={stragglers.count}
            noun="row"
          />{" "}
          since {formatDay(stragglers.after)}, the latest on {formatDay(inPeriod.lastDate)}.
        </li>
      )}
      {inPeriod.inBursts > 0 && (
        <li>
          <b>Look-alikes:</b> <RowsLink filter={{ ...own, burst: "any" }} count={inPeriod.inBursts} /> of its
          rows came in a burst.
        </li>
      )}
      {inPeriod.votes !== null && inPeriod.votes > 0 && (
        <li>
          <b>Upvoted:</b> <RowsLink filter={own}>{formatCount(inPeriod.votes, "vote")}</RowsLink>, which are
          not in the score.
        </li>
      )}
      {item.count > inPeriod.count && (
        <li>
          <b>In the whole file:</b> <RowsLink filter={{ themes }} count={item.count} noun="row" />
          {item.firstDate && item.lastDate && `, ${formatSpan({ from: item.firstDate, to: item.lastDate })}`}.
        </li>
      )}
    </ul>
  );
}

function groupOf(
  { scope, column, value }: Contrast,
  source: Analysis["source"],
): { name: string; filter: RowFilter } {
  if (scope === "version") return { name: `Commoner on version ${value}`, filter: { version: value } };
  if (scope === "since_version")
    return { name: `Commoner since version ${value}`, filter: { sinceVersion: value } };
  const letter = source.segmentColumns.find(({ name }) => name === column)?.column ?? column;
  return { name: `Commoner where ${column} is ${value}`, filter: { segments: { [letter]: value } } };
}

function Rate({ themes, share, among }: { themes: string[]; share: Share; among: RowFilter }) {
  return (
    <span className="whitespace-nowrap">
      {formatRate(share)} (<RowsLink filter={{ ...among, themes }} count={share.count} /> of{" "}
      <RowsLink filter={{ ...among, counted: true }} count={share.of} />)
    </span>
  );
}
