import type { Item } from "../../documents";
import { type Block, inline, opening, paragraph, table } from "../markdown";
import { figure, percent } from "../wording/numbers";
import { currentEvidence, currentItems, type Material, quoteBlock } from "./material";

const LISTED_ITEMS = 10;
const DETAILED_ITEMS = 5;
const QUOTES = 2;
const RISING_ITEMS = 3;
const AREAS = 2;
const LEAST_VOTES = 50;
const VOTES_PER_ROW = 3;

interface Column {
  name: string;
  numeric?: boolean;
  /** A column in which every cell is null is left out. */
  cell(item: Item, at: number): string | null;
}

export function ranking(material: Material): Block[] {
  const { say } = material;
  const items = currentItems(material);
  if (items.length === 0) return [];
  const [listed, rest] = [items.slice(0, LISTED_ITEMS), items.slice(LISTED_ITEMS)];
  const columns = columnsFor(material).filter(({ cell }) =>
    listed.some((item, at) => cell(item, at) !== null),
  );
  const rising = rest
    .filter(({ trend }) => trend?.direction === "rising" || trend?.direction === "new")
    .slice(0, RISING_ITEMS)
    .map(({ title, inPeriod }) => ({ title: inline(title), count: inPeriod.count }));
  const more = [say.more(rest.length), ...(rising.length > 0 ? [say.alsoRising(rising)] : [])];
  return [
    table(
      columns,
      listed.map((item, at) => ({
        subject: item.id,
        cells: columns.map(({ cell }) => cell(item, at) ?? ""),
      })),
    ),
    ...related(material, listed),
    ...(rest.length > 0 ? [paragraph("totals", say.sentences(more))] : []),
  ];
}

/** One problem told in several ways is split among themes, which an area adds up again. */
function related({ analysis, say }: Material, listed: Item[]): Block[] {
  const lines = analysis.areas
    .toSorted((a, b) => b.inPeriod - a.inPeriod)
    .flatMap(({ id, themeIds, inPeriod }) => {
      const ranks = listed.flatMap((item, at) =>
        item.themeIds.every((one) => themeIds.includes(one)) ? at + 1 : [],
      );
      return ranks.length > 1 && ranks.length < listed.length
        ? { subject: id, text: say.related(ranks, inPeriod) }
        : [];
    });
  return lines.slice(0, AREAS).map((line) => [line]);
}

function columnsFor({ analysis, say }: Material): Column[] {
  const names = say.columns;
  const maybe = <Value>(value: Value | null, show: (value: Value) => string) =>
    value === null ? null : show(value);
  return [
    { name: "#", numeric: true, cell: (_, at) => String(at + 1) },
    { name: names.action, cell: ({ action }) => say.terms.actions[action] },
    { name: names.title, cell: ({ title }) => inline(title) },
    { name: names.count, numeric: true, cell: ({ inPeriod }) => figure(inPeriod.count) },
    {
      name: analysis.period?.before ? names.share : names.shareOfHalves,
      cell: ({ trend }) =>
        maybe(
          trend,
          ({ before, now, direction, withheld }) =>
            say.shares(
              percent(before),
              percent(now),
              direction === "unclear" ? undefined : say.terms.directions[direction],
            ) + (withheld ? say.withheldMark[withheld] : ""),
        ),
    },
    {
      name: names.rating,
      numeric: true,
      cell: ({ inPeriod }) => maybe(inPeriod.meanRating, (mean) => say.stars(mean, 1)),
    },
    { name: names.revenue, numeric: true, cell: ({ inPeriod }) => maybe(inPeriod.revenue, figure) },
    { name: names.last, cell: ({ inPeriod }) => maybe(inPeriod.lastDate, say.date) },
    { name: names.score, numeric: true, cell: ({ score }) => (score < 1 ? String(score) : figure(score)) },
  ];
}

export function details(material: Material): Block[] {
  const { say } = material;
  return currentItems(material)
    .slice(0, DETAILED_ITEMS)
    .flatMap((item, at) => {
      const { id, title, problem, acceptanceCriteria, reason, evidenceIds } = item;
      const criteria = acceptanceCriteria.map((criterion) => ({
        subject: id,
        text: `- ${opening(criterion)}`,
      }));
      return [
        paragraph(id, `## ${at + 1}. ${inline(title)}`),
        ...(problem ? [paragraph(id, opening(problem))] : []),
        paragraph(id, say.sentences([opening(reason), ...findings(material, item)])),
        ...currentEvidence(material, evidenceIds, QUOTES).map((evidence) => quoteBlock(material, evidence)),
        ...(criteria.length > 0 ? [paragraph(id, say.doneWhen), criteria] : []),
      ];
    });
}

/** Only what is out of the ordinary, so that the sections do not all read alike. */
function findings({ say }: Material, { trend, contrasts, inPeriod }: Item): string[] {
  const { inBursts, grave, votes, count } = inPeriod;
  return [
    ...(grave > 0 ? [say.graveAmong(grave)] : []),
    ...(trend && trend.direction !== "unclear"
      ? [say.trend(trend.direction, percent(trend.before), percent(trend.now))]
      : []),
    ...(trend?.withheld ? [say.withheld(trend.withheld, percent(trend.before), percent(trend.now))] : []),
    ...contrasts.map((contrast) =>
      say.contrast({ ...contrast, column: inline(contrast.column), value: inline(contrast.value) }),
    ),
    ...(inBursts > 0 ? [say.inBursts(inBursts)] : []),
    ...(votes !== null && votes >= Math.max(LEAST_VOTES, VOTES_PER_ROW * count) ? [say.votes(votes)] : []),
  ];
}
