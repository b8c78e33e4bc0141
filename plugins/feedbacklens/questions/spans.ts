// Ratings, versions and days are all whole numbers in order, so one arithmetic serves the three.
import type { Part } from "./reading";

/** Both ends are included, and either may be infinite. It is empty if they are the wrong way round. */
export type Span = [first: number, last: number];

const ALL: Span = [-Infinity, Infinity];

/** What these parts of one scale come to, in order and apart. Undefined if they do not add up. */
export function spansOf(parts: (Part & { condition: { span: Span } })[]): Span[] | undefined {
  const named: { span: Span; not: boolean }[] = [];
  for (const { condition, bound, not, joint } of parts) {
    const [first, last] = condition.span;
    const bounded: Record<string, Span> = {
      from: [first, Infinity],
      above: [last + 1, Infinity],
      upTo: [-Infinity, last],
      below: [-Infinity, first - 1],
    };
    const span = bounded[bound ?? ""] ?? condition.span;
    const earlier = named.at(-1);
    if (earlier?.not !== not) {
      named.push({ span, not });
      continue;
    }
    const [both] = overlap([earlier.span], span);
    const isEnd = joint === "to" || (joint === "none" && bound === "upTo" && earlier.span[1] < span[1]);
    if (isEnd) earlier.span = [earlier.span[0], span[1]];
    // "After March and before June" and "in 2025 before March" narrow; "before March and after May" widens.
    else if (
      both &&
      (joint === "none" || (joint === "and" && (bound || !earlier.span.every(Number.isFinite))))
    )
      earlier.span = both;
    else if (joint === "none" && !not) return undefined;
    else named.push({ span, not });
    if (isEnd && earlier.span[0] > earlier.span[1]) return undefined;
  }
  const wanted = named.filter(({ not }) => !not).map(({ span }) => span);
  return named
    .filter(({ not }) => not)
    .reduce(
      (left, { span: [first, last] }) =>
        merged([...overlap(left, [-Infinity, first - 1]), ...overlap(left, [last + 1, Infinity])]),
      wanted.length > 0 ? merged(wanted) : [ALL],
    );
}

export function overlap(spans: Span[], [from, to]: Span): Span[] {
  return spans
    .map(([first, last]): Span => [Math.max(first, from), Math.min(last, to)])
    .filter(([first, last]) => first <= last && first < Infinity && last > -Infinity);
}

function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const [first, last] of overlap(spans, ALL).sort(([a], [b]) => Number(a > b) - Number(a < b))) {
    const earlier = apart.at(-1);
    if (earlier && first <= earlier[1] + 1) earlier[1] = Math.max(earlier[1], last);
    else apart.push([first, last]);
  }
  return apart;
}

export function membersOf(spans: Span[]): number[] {
  return spans.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
}
