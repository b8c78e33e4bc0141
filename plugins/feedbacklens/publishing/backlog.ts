import type { Action, Analysis, Backlog, Factors, Item, ItemWording } from "../documents";
import { has } from "../ranking/indexes";
import type { Ledger } from "../ranking/ledger";
import { type Ranked, rank } from "../ranking/score";
import { measurer } from "../ranking/standing";
import { indexOfRow } from "../rows/rows";
import { reasonFor } from "./reasons";
import { wordingFor } from "./wording";

const QUOTES_PER_ITEM = 8;

/** What may be chosen about an item. Its figures and rank are always computed. */
export interface ItemChoice extends Partial<ItemWording> {
  themeIds: string[];
  action?: Action;
}

export function buildBacklog(
  ledger: Ledger,
  analysis: Analysis,
  { choices, weights, madeFrom }: { choices: ItemChoice[]; weights: Factors; madeFrom: string },
): Backlog {
  const say = wordingFor(analysis);
  const { items, ended } = rank(measurer(ledger, analysis.themes), choices, weights);
  const ranked = items.map(({ figures }) => figures);
  const itemOf = ({ choice, figures }: { choice: ItemChoice; figures: Ranked }, number: number): Item => ({
    id: `B${number}`,
    title: choice.title ?? analysis.themes.find(({ id }) => id === choice.themeIds[0])?.name ?? "",
    reason: reasonFor(figures, ranked, weights, say),
    problem: choice.problem ?? null,
    acceptanceCriteria: choice.acceptanceCriteria ?? [],
    chosen: (["title", "action"] as const).filter((field) => choice[field] !== undefined),
    reworded: [],
    status: "open",
    decision: null,
    regrown: null,
    themeIds: choice.themeIds,
    evidenceIds: evidenceFor(ledger, analysis, choice.themeIds),
    ...figures,
    action: choice.action ?? figures.action,
  });
  return {
    schemaVersion: analysis.schemaVersion,
    madeFrom,
    summary: null,
    weights,
    items: items.map((entry, at) => itemOf(entry, at + 1)),
    ended: ended.map((entry, at) => itemOf(entry, items.length + at + 1)),
    closed: [],
    placed: 0,
  };
}

export function withWording(backlog: Backlog, wordings: Map<string, ItemWording>): Backlog {
  const worded = (item: Item): Item => {
    const wording = wordings.get(item.id);
    return wording ? { ...item, ...wording, chosen: ["title", ...item.chosen] } : item;
  };
  return { ...backlog, items: backlog.items.map(worded) };
}

/** Quotes from the period first, and among them each theme's best before any theme's next. */
function evidenceFor(ledger: Ledger, { themes, evidence }: Analysis, themeIds: string[]): string[] {
  const current = ledger.inPeriod(ledger.rowsOf(themeIds));
  const isOld = (cited: string) =>
    !has(current, indexOfRow(ledger.rows, evidence.find(({ id }) => id === cited)?.row ?? 0));
  const ids = themes
    .filter(({ id }) => themeIds.includes(id))
    .flatMap(({ evidenceIds }) => evidenceIds.map((id, place) => ({ id, place, old: Number(isOld(id)) })))
    .sort((a, b) => a.old - b.old || a.place - b.place)
    .map(({ id }) => id);
  return [...new Set(ids)].slice(0, QUOTES_PER_ITEM);
}
