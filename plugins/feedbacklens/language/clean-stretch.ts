import { reportsSomething } from "./boilerplate";
import { findGrave } from "./grave";
import { endOf, type Span, weightOf } from "./sentences";

/** A shorter stretch, such as "Write", says nothing alone. */
const LEAST_WEIGHT = 12;
/** What stands beside an address in a signature. */
const NAME = /^(?:\p{Lu}(?:\p{Ll}+|\.)\P{L}*)+$|^(?:\p{Lu}+(?:\P{L}+|$)){1,3}$|^\p{sc=Han}{2,4}$/u;
/** Words that only led up to what was left out: ", so ring", " for". */
const LEAD_UP = /(?:[,;] \p{L}+(?: \p{L}+){0,2}| (?:for|to|at|on|in|from|with|of|by|via))$/u;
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
    const tail = held[at] ? (LEAD_UP.exec(words[0])?.[0] ?? "") : "";
    const text = forceOf(tail) > 0 ? words[0] : words[0].slice(0, words[0].length - tail.length);
    const [force, weight] = [forceOf(text), weightOf(text)];
    const saysSomething = force > 0 || (weight >= LEAST_WEIGHT && !NAME.test(text));
    return saysSomething ? { stretch: { start: start + words.index, text }, force, weight } : [];
  });
  return stretches.sort((a, b) => b.force - a.force || b.weight - a.weight)[0]?.stretch ?? null;
}

function forceOf(text: string): number {
  return findGrave(text) ? 2 : Number(reportsSomething(text));
}
