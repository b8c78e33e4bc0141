import { reportsSomething } from "./boilerplate";
import { findGrave } from "./grave";
import { endOf, type Span, weightOf } from "./sentences";

/** A shorter stretch, such as "Write to", only leads up to what was left out. */
const LEAST_WEIGHT = 12;
/** What stands beside an address in a signature. */
const NAME = /^(?:\p{Lu}(?:\p{Ll}+|\.)\P{L}*)+$|^(?:\p{Lu}+(?:\P{L}+|$)){1,3}$|^\p{sc=Han}{2,4}$/u;
const FIRST_TO_LAST_WORD = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?[.!?。！？]?/su;

/**
 * The span itself if it holds no personal data, or else its best stretch that holds none: the longest,
 * unless another says what is wrong. Null if none says anything. `personal` is in order.
 */
export function cleanStretch(span: Span, personal: { start: number; end: number }[]): Span | null {
  const held = personal.filter(({ start, end }) => start < endOf(span) && end > span.start);
  if (held.length === 0) return span;
  const starts = [span.start, ...held.map(({ end }) => end)];
  const stretches = starts.flatMap((start, at) => {
    const end = Math.max(start, held[at]?.start ?? endOf(span));
    const words = FIRST_TO_LAST_WORD.exec(span.text.slice(start - span.start, end - span.start));
    if (!words) return [];
    const [text] = words;
    const [force, weight] = [findGrave(text) ? 2 : Number(reportsSomething(text)), weightOf(text)];
    const saysSomething = force > 0 || (weight >= LEAST_WEIGHT && !NAME.test(text));
    return saysSomething ? { stretch: { start: start + words.index, text }, force, weight } : [];
  });
  return stretches.sort((a, b) => b.force - a.force || b.weight - a.weight)[0]?.stretch ?? null;
}
