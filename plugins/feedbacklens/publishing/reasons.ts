import type { Factors } from "../documents";
import { FACTORS, problemKindOf, type Ranked } from "../ranking/score";
import type { Wording } from "./wording";
import type { Edge } from "./wording/english";

/** Reach has to differ by this much before the order needs explaining. */
const NOTABLY_MORE = 1.2;
const EDGES = FACTORS.filter((factor) => factor !== "reach");

/** One line on why an item ranks where it does among `items`, or why it is not ranked. */
export function reasonFor(item: Ranked, items: Ranked[], weights: Factors, say: Wording): string {
  const { count, reach, kinds } = item.inPeriod;
  if (item.ended) return say.over(item.ended);
  if (count === 0) return say.quiet(item.lastDate);
  const kind = problemKindOf(item);
  return say.reason(placeOf(item, items, weights, say), { count, reach, kind, ofKind: kinds[kind] });
}

function placeOf(item: Ranked, items: Ranked[], weights: Factors, say: Wording): string | null {
  const at = items.indexOf(item);
  const hasMore = (a: Ranked, b: Ranked) => a.scoreParts.reach >= NOTABLY_MORE * b.scoreParts.reach;
  const edgeOf = (winner: Ranked, loser: Ranked): Edge | undefined => {
    const gain = (factor: Edge) => (winner.scoreParts[factor] / loser.scoreParts[factor]) ** weights[factor];
    return EDGES.filter((factor) => gain(factor) > 1).sort((a, b) => gain(b) - gain(a))[0];
  };
  const passed = items.slice(at + 1).find((other) => hasMore(other, item));
  const lead = passed && edgeOf(item, passed);
  if (passed && lead) return say.ahead(lead, items.indexOf(passed) + 1);
  const passer = items.slice(0, at).findLast((other) => hasMore(item, other));
  const lag = passer && edgeOf(passer, item);
  if (passer && lag) return say.behind(lag, items.indexOf(passer) + 1);
  const isWidest = items.every((other) => other === item || other.scoreParts.reach < item.scoreParts.reach);
  return isWidest && items.length > 1 ? say.widest : null;
}
