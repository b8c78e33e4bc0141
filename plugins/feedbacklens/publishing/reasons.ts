import type { Backlog } from "../documents";
import { isClosed } from "../ranking/decisions";
import { FACTORS, problemKindsOf, type Ranked } from "../ranking/score";
import type { Wording } from "./wording";
import type { Edge } from "./wording/english";

/** A score this near the one above is as good as a tie. */
const NEARLY = 0.95;
const CLEAR_MAJORITY = 2 / 3;
const EDGES = FACTORS.filter((factor) => factor !== "reach");

type Order = Pick<Backlog, "weights" | "placed">;

/** One line on why an item ranks where it does among `items`, or why it is not ranked. */
export function reasonFor(item: Ranked, items: Ranked[], order: Order, say: Wording): string {
  const { count, reach } = item.inPeriod;
  if (item.ended) return say.over(item.ended);
  if (count === 0) return say.quiet(item.lastDate);
  const kinds = problemKindsOf(item);
  const named = kinds.slice(0, (kinds[0]?.share ?? 0) >= CLEAR_MAJORITY ? 1 : 2);
  return say.reason(isClosed(item.status) ? null : placeOf(item, items, order, say), {
    count,
    reach,
    kinds: named,
  });
}

function placeOf(item: Ranked, items: Ranked[], { weights, placed }: Order, say: Wording): string | null {
  const at = items.indexOf(item);
  if (at < placed) return say.placed;
  const { reach } = item.scoreParts;
  const edgeOf = (winner: Ranked, loser: Ranked): Edge | undefined => {
    const gain = (factor: Edge) => (winner.scoreParts[factor] / loser.scoreParts[factor]) ** weights[factor];
    return EDGES.filter((factor) => gain(factor) > 1).sort((a, b) => gain(b) - gain(a))[0];
  };
  const above = at > placed ? items[at - 1] : undefined;
  if (above && item.score > NEARLY * above.score) return say.level(at);
  const passed = items.slice(at + 1).find((other) => other.scoreParts.reach > reach);
  const lead = passed && edgeOf(item, passed);
  if (passed && lead) return say.ahead(lead, items.indexOf(passed) + 1);
  const lag = above && above.scoreParts.reach <= reach && edgeOf(above, item);
  if (above && lag) return say.behind(lag, at, reach > above.scoreParts.reach);
  const wider = items.filter((other) => other.scoreParts.reach > reach).length;
  return items.length > 1 ? say.bySize(wider + 1) : null;
}
