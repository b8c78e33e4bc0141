import { weightOf } from "../language/sentences";
import { seededRandom } from "../random";
import { meaningOf, type Rows } from "../rows/rows";

/**
 * The indexes of the rows worth labelling, in an order that is random but the same every time, for as
 * long as the budget lasts. `cost` is charged once for each distinct text, and `maxRows` counts copies too.
 */
export function sampleRows(
  rows: Rows,
  candidates: Uint32Array,
  { budget, maxRows, cost = weightOf }: { budget: number; maxRows: number; cost?: (text: string) => number },
): number[] {
  const order = candidates.slice();
  const random = seededRandom();
  const seen = new Set<string>();
  const sample: number[] = [];
  let spent = 0;
  for (let at = 0; at < order.length && sample.length < maxRows && spent < budget; at += 1) {
    const pick = at + Math.floor(random() * (order.length - at));
    const index = order[pick] ?? 0;
    order[pick] = order[at] ?? 0;
    const text = meaningOf(rows, index);
    if (!seen.has(text)) spent += cost(text);
    seen.add(text);
    sample.push(index);
  }
  return sample;
}
