import type { Finding } from "@/server/runtime/contract";
import {
  type Analysis,
  accountingSchema,
  type Backlog,
  type Evidence,
  type Figures,
  REPORT_PATH,
} from "../documents";
import { figuresAllowed } from "./backlog";
import type { Section } from "./report-outline";
import { figuresIn, misstatements, oneLine } from "./stated-figures";

/** What a section or a table's row is about. */
type Subject = Figures & {
  id: string;
  title: string;
  evidenceIds: string[];
  description?: string | null;
  score?: number;
};

function about(subject: string, problems: string[]): Finding[] {
  return problems.map((problem) => ({
    document: REPORT_PATH,
    subject,
    message: `For ${subject}, the report ${problem}.`,
  }));
}

/**
 * Reads the report by its structure, so that its wording is free to change. A heading or table row
 * that opens with a rank is about that item, and the nth third-level heading about the nth strength.
 * The last table accounts for the rows. Everything else is about the whole file.
 */
export function checkReport(sections: Section[], analysis: Analysis, backlog: Backlog): Finding[] {
  const { items } = backlog;
  const strengths = analysis.themes
    .filter(({ role }) => role === "strength")
    .map((theme) => ({ ...theme, title: theme.name }));
  const strengthSections = sections.filter(({ depth }) => depth === 3);
  const tables = sections.flatMap((section) => section.tables);
  const accountingTable = tables.pop() ?? [];
  const itemRows = tables.flatMap((table) => table.slice(1));
  const general: Section[] = [];
  const findings = sections.flatMap((section) => {
    const [, rank, title = section.heading] =
      (section.depth === 2 && /^(\d+)\. (.*)$/.exec(section.heading)) || [];
    const subject = rank ? items[Number(rank) - 1] : strengths[strengthSections.indexOf(section)];
    if (subject) return checkSection({ ...section, heading: title }, subject, analysis.evidence);
    general.push(section);
    return [];
  });
  return [
    ...findings,
    ...items.flatMap((item, index) => about(item.id, rowProblems(itemRows[index], index + 1, item))),
    ...about("totals", [
      ...(itemRows.length > items.length ? ["lists more items than the backlog"] : []),
      ...generalProblems(general, analysis, backlog),
    ]),
    ...about("accounting", accountingProblems(accountingTable, analysis)),
  ];
}

function checkSection(
  { heading, passages, quotes }: Section,
  subject: Subject,
  evidence: Evidence[],
): Finding[] {
  const stated = passages.filter((passage) => passage !== oneLine(subject.description ?? "")).join(" ");
  return [
    ...about(subject.id, [
      ...(heading === oneLine(subject.title) ? [] : [`has the heading "${heading}", not "${subject.title}"`]),
      ...misstatements(stated, figuresAllowed(subject)),
      ...(statesCount(stated, subject.count) ? [] : [`does not state its count, ${subject.count}`]),
      ...(holds(passages, subject.description) ? [] : ["does not hold its description"]),
      ...(quotes.length === 0 ? ["quotes nothing"] : []),
    ]),
    ...quotes.flatMap(({ words, citation }, index) => {
      const cited = evidence.find(({ id }) => id === subject.evidenceIds[index]);
      if (!cited) return about(subject.id, ["has a quote that is not among its evidence"]);
      return about(cited.id, [
        ...(words.slice(1, -1) === oneLine(cited.quote)
          ? []
          : [`quotes other words than row ${cited.row} holds`]),
        ...misstatements(citation, { count: [cited.row], rating: [cited.rating], date: [cited.date] }).map(
          (problem) => problem.replace("count", "row"),
        ),
      ]);
    }),
  ];
}

function holds(passages: string[], prose: string | null = null): boolean {
  return prose === null || passages.includes(oneLine(prose));
}

function statesCount(text: string, count: number): boolean {
  return figuresIn(text).some(({ form, value }) => form === "count" && value === count);
}

function rowProblems([rank, ...cells]: string[] = [], expectedRank: number, item: Subject): string[] {
  const titleAt = cells.indexOf(oneLine(item.title));
  if (rank !== String(expectedRank) || titleAt === -1)
    return [`does not list "${item.title}" as item ${expectedRank}`];
  const stated = cells.toSpliced(titleAt, 1).join(" | ");
  return [
    ...misstatements(stated, figuresAllowed(item)),
    ...(statesCount(stated, item.count) ? [] : [`does not list its count, ${item.count}`]),
  ];
}

function generalProblems(
  sections: Section[],
  { source, totals, accounting, boilerplate }: Analysis,
  { items, summary }: Backlog,
): string[] {
  const counts = [totals.count, accounting.problemThemes + accounting.unthemedProblems];
  const passages = sections.flatMap(({ heading, passages }) => [heading, ...passages]);
  const stated = passages.filter((passage) => passage !== oneLine(summary ?? "")).join(" | ");
  const names = [
    source.name,
    ...source.textColumns.map(({ name }) => name),
    ...boilerplate,
    ...items.map(({ title }) => title),
  ];
  return [
    ...misstatements(
      stated,
      { count: counts, rating: [totals.meanRating], date: [totals.firstDate, totals.lastDate] },
      names,
    ),
    ...counts
      .filter((count) => !statesCount(stated, count))
      .map((count) => `does not state the count ${count}`),
    ...(holds(passages, summary) ? [] : ["does not hold the backlog's summary"]),
    ...(sections.some(({ quotes }) => quotes.length > 0)
      ? ["has a quote that belongs to no item or theme"]
      : []),
  ];
}

function accountingProblems([, ...rows]: string[][], { accounting, totals }: Analysis): string[] {
  const groups = accountingSchema.keyof().options.map((group) => accounting[group]);
  const expected = [...groups.filter((count) => count > 0), totals.count].join(", ");
  const stated = rows.map(([count = ""]) => count.replaceAll(",", "")).join(", ");
  return stated === expected ? [] : [`gives the rows as ${stated}, but they are ${expected}`];
}
