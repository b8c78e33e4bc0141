import type { Quote } from "../draft";
import type { Rows } from "../rows/rows";
import type { Grave } from "../vocabulary";
import { findGrave, MAX_GRAVE_LENGTH } from "./grave";
import { judgeByRules } from "./judge";
import { type Passage, passagesOf, quoteOf } from "./passages";
import { weightOf } from "./sentences";

/** A sentence this long can stand alone. */
const FULL_WEIGHT = 60;
/** A whole sentence reads better than the stretch of one beside a number. */
const PART_MERIT = 0.5;

/** A row's most telling sentence, or the one that makes a grave report. Null if none can be quoted. */
export function quoteFrom(rows: Rows, index: number, about?: Grave): Quote | null {
  const passages = passagesOf(rows, index, about && MAX_GRAVE_LENGTH);
  const [best] = (about ? reporting(about, passages) : passages)
    .filter(({ quotable }) => quotable)
    .map((passage) => ({ passage, merit: meritOf(passage) }))
    .sort((a, b) => b.merit - a.merit);
  return best ? quoteOf(best.passage) : null;
}

/** Those that make the report alone or, failing that, with the next: "The money was taken", "but no order came". */
function reporting(grave: Grave, passages: Passage[]): Passage[] {
  const alone = passages.filter(({ sentence }) => findGrave(sentence) === grave);
  if (alone.length > 0) return alone;
  return passages.filter(
    ({ sentence }, at) => findGrave(`${sentence} ${passages[at + 1]?.sentence ?? ""}`) === grave,
  );
}

function meritOf({ text, sentence }: Passage): number {
  const { specific, bug, request, complaint, question } = judgeByRules(text);
  const asks = bug + request + 0.7 * (complaint + question);
  const whole = text === sentence ? 1 : PART_MERIT;
  return whole * specific * (1 + asks) + (0.5 * Math.min(weightOf(text), FULL_WEIGHT)) / FULL_WEIGHT;
}
