import { escapeMarkdown } from "@/server/runtime/contract";
import { type Analysis, accountingSchema, type Backlog, type Item } from "../documents";
import { formatCount, type Wording, wordingFor } from "./wording";

const LEADING_ITEMS = 3;
const DETAILED_ITEMS = 10;
const STRENGTHS = 5;
/** A link definition, which no Markdown reader shows. It holds the digest of the backlog. */
export const MADE_FROM = "made-from";

/** GFM makes links of bare addresses, but not within code, so those are set as code. */
function inert(text: string): string {
  const parts = text
    .replace(/\s+/g, " ")
    .trim()
    .split(/((?:https?:\/\/|www\.)[^\s`|\\]*|[\w.+-]{1,64}@[\w-]+\.[\w.-]+)/i);
  return parts
    .map((part, index) => (index % 2 === 0 ? escapeMarkdown(part) : `\`${part}\``))
    .join("")
    .replace(/(?<!\\)``/g, "")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

function table(header: string[], numeric: boolean[], rows: string[][]): string {
  const rule = numeric.map((right) => (right ? "--:" : "---"));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** checks/report.ts relies on the report's structure, never on its words. */
export function renderReport(analysis: Analysis, backlog: Backlog, madeFrom: string): string {
  const say = wordingFor(analysis);
  const quote = (id: string) =>
    analysis.evidence
      .filter((evidence) => evidence.id === id)
      .map(({ quote, row, rating, date }) => {
        const facts = [rating === null ? null : say.stars(rating), date].filter((fact) => fact !== null);
        return `> “${inert(quote)}”\n>\n> ${say.citation(row, facts)}`;
      });
  const { items } = backlog;
  const detailed = items.slice(0, DETAILED_ITEMS);
  const strengths = analysis.themes.filter(({ role }) => role === "strength").slice(0, STRENGTHS);
  const blocks = [
    ...opening(analysis, backlog, say),
    ...(detailed.length > 0 ? [itemTable(detailed, 1, analysis, say)] : []),
    ...detailed.flatMap((item, index) => [
      `## ${index + 1}. ${inert(item.title)}`,
      ...(item.description ? [inert(item.description)] : []),
      item.reason,
      ...item.evidenceIds.flatMap(quote),
    ]),
    ...(items.length > DETAILED_ITEMS
      ? [`## ${say.smaller}`, itemTable(items.slice(DETAILED_ITEMS), DETAILED_ITEMS + 1, analysis, say)]
      : []),
    ...(strengths.length > 0 ? [`## ${say.strengths}`] : []),
    ...strengths.flatMap(({ name, count, evidenceIds }) => [
      `### ${inert(name)}`,
      say.praisedIn(count),
      ...evidenceIds.slice(0, 1).flatMap(quote),
    ]),
    ...basis(analysis, backlog, say),
    `[${MADE_FROM}]: #${madeFrom}`,
  ];
  return `${blocks.join("\n\n")}\n`;
}

function opening(
  { source, totals, accounting, themes, method }: Analysis,
  { items, summary }: Backlog,
  say: Wording,
): string[] {
  const steps = items
    .slice(0, LEADING_ITEMS)
    .map(({ action, title }): [string, string] => [say.actions[action], inert(title)]);
  const nothing =
    method === "lexical" && themes.every(({ role }) => role !== "problem") ? say.noThemes : say.noItems;
  return [
    `# ${say.title(inert(source.name))}`,
    `**${steps.length > 0 ? say.lead(steps) : nothing}**`,
    ...(summary ? [inert(summary)] : []),
    say.sentences([
      ...(totals.firstDate && totals.lastDate ? [say.period(totals.firstDate, totals.lastDate)] : []),
      say.overview(totals.count, accounting.problemThemes + accounting.unthemedProblems, totals.meanRating),
    ]),
  ];
}

function itemTable(items: Item[], firstRank: number, { totals }: Analysis, say: Wording): string {
  const all: { name: string; numeric?: boolean; shown?: boolean; cell(item: Item, index: number): string }[] =
    [
      { name: say.columns.rank, numeric: true, cell: (_, index) => String(firstRank + index) },
      { name: say.columns.action, cell: ({ action }) => say.actions[action] },
      { name: say.columns.title, cell: ({ title }) => inert(title) },
      { name: say.columns.priority, cell: ({ priority }) => say.priorities[priority] },
      { name: say.columns.count, numeric: true, cell: ({ count }) => formatCount(count) },
      {
        name: say.columns.rating,
        numeric: true,
        shown: totals.meanRating !== null,
        cell: ({ meanRating }) => (meanRating === null ? "" : say.stars(meanRating)),
      },
      { name: say.columns.last, shown: totals.lastDate !== null, cell: ({ lastDate }) => lastDate ?? "" },
      { name: say.columns.score, numeric: true, cell: ({ score }) => score.toFixed(1) },
    ];
  const columns = all.filter(({ shown }) => shown !== false);
  return table(
    columns.map(({ name }) => name),
    columns.map(({ numeric }) => numeric === true),
    items.map((item, index) => columns.map(({ cell }) => cell(item, index))),
  );
}

function basis(
  { source, totals, accounting, boilerplate, method }: Analysis,
  { items, summary }: Backlog,
  say: Wording,
): string[] {
  const groups = accountingSchema.keyof().options.filter((group) => accounting[group] > 0);
  const columns = source.textColumns.map(({ column, name }) =>
    name ? `${column} (${inert(name)})` : column,
  );
  const modelWrote = summary !== null || items.some(({ description }) => description !== null);
  return [
    `## ${say.basis}`,
    table(
      [say.columns.count, ""],
      [true, false],
      [
        ...groups.map((group) => [formatCount(accounting[group]), say.groups[group]]),
        [`**${formatCount(totals.count)}**`, say.inAll(inert(source.name))],
      ],
    ),
    say.sentences([
      say.textFrom(columns),
      ...boilerplate.map((phrase) => say.ignored(inert(phrase))),
      say.methods[method],
      ...(modelWrote ? [say.modelProse] : []),
    ]),
    say.assurance,
  ];
}
