// What people have done to the analysis, and measured of it.
import { allItems, type Item } from "../../documents";
import { type Block, inline, paragraph } from "../markdown";
import { type Material, section } from "./material";

export const hasOwnWords = ({ reworded }: Item) => reworded.some((field) => field !== "action");

export function review({ analysis, backlog, say }: Material): Block[] {
  const items = allItems(backlog);
  const done = {
    themes: analysis.method.corrected === true,
    decisions: items.some(({ decision }) => decision),
    wording: items.some(({ reworded }) => reworded.length > 0),
    order: backlog.placed > 0,
  };
  const parts = (["themes", "decisions", "wording", "order"] as const).filter((part) => done[part]);
  const sentences = [
    say.corrected(parts),
    ...(items.some(hasOwnWords) ? [say.ownWords] : []),
    ...(backlog.summary ? [say.earlierSummary] : []),
  ];
  return [
    ...(parts.length > 0 ? [paragraph("corrections", say.sentences(sentences))] : []),
    ...(analysis.accuracy ? [paragraph("accuracy", say.accuracy(analysis.accuracy))] : []),
  ];
}

/** What was decided of an item, and why that no longer holds if it does not. */
export function decisionOn({ say }: Material, { decision, regrown }: Item): string[] {
  if (!decision) return [];
  return [
    say.decided(decision.status, decision.inherited !== null, decision.reason && inline(decision.reason)),
    ...(regrown ? [say.regrown(say.countOf(regrown.before), say.countOf(regrown.now))] : []),
  ];
}

export function closed(material: Material): Block[] {
  const { backlog, say } = material;
  const lineOf = (item: Item) => {
    const { id, title, reason, sinceClosed } = item;
    const since = sinceClosed ? [say.sinceClosed(sinceClosed.count, sinceClosed.after)] : [];
    const text = say.sentences([...decisionOn(material, item), inline(reason), ...since]);
    return { subject: id, text: `- ${say.named(inline(title), text)}` };
  };
  const back = backlog.items.filter(({ regrown }) => regrown);
  const test = allItems(backlog).some(({ decision }) => decision?.inherited && decision.status !== "accepted")
    ? [paragraph("totals", say.regrowthTest)]
    : [];
  return [
    ...section(say.regrownHeading, back.length > 0 ? [back.map(lineOf)] : []),
    ...section(say.closedHeading, backlog.closed.length > 0 ? [backlog.closed.map(lineOf)] : []),
    ...test,
  ];
}
