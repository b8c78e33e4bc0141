// Turns a question's parts into filters. A column is filtered by all that the question says of it, or not at all.
import { dateOf } from "../days";
import type { Extent } from "./conditions";
import { fieldOf, type Part, type Scale } from "./reading";
import { isWithin } from "./scope";
import type { Filters } from "./shapes";
import { membersOf, overlap, type Span, spansOf } from "./spans";

const MOST_VERSIONS_LISTED = 12;

export function filtersOf(parts: Part[], extent: Extent): { filters: Filters; unapplied: Part[] } {
  const spoilt = new Set(["untold", ...parts.filter(({ unclear }) => unclear).map(fieldOf)]);
  for (const [at, part] of parts.entries()) {
    const last = parts[at - 1];
    if (!last || fieldOf(last) === fieldOf(part) || (last.not && part.not && part.joint !== "to")) continue;
    // A row must meet every filter, so "1-star or Pro" has none. Nor has half of "in Germany and Peru".
    const isHalf =
      part.joint !== "none" && [last, part].some((each) => fieldOf(each) === "untold" && !each.not);
    if (part.joint === "or" || isHalf) spoilt.add(fieldOf(last)).add(fieldOf(part));
  }
  const filters: Filters = {};
  for (const field of new Set(parts.map(fieldOf))) {
    const own = parts.filter((part) => fieldOf(part) === field);
    const added = spoilt.has(field) ? undefined : (segmentsOf(own) ?? scaleOf(own, extent));
    if (!added) spoilt.add(field);
    else if (added.segments) filters.segments = [...(filters.segments ?? []), ...added.segments];
    else Object.assign(filters, added);
  }
  return { filters, unapplied: parts.filter((part) => spoilt.has(fieldOf(part))) };
}

function segmentsOf(parts: Part[]): Filters | undefined {
  const named = parts.flatMap(({ condition, not }) =>
    condition.field === "segment" ? { ...condition, not: not !== Boolean(condition.others) } : [],
  );
  const segments = [false, true].flatMap((side) => {
    const alike = named.filter(({ not }) => not === side);
    const values = [...new Set(alike.flatMap((each) => each.values))];
    return alike.slice(0, 1).map(({ column, name, not }) => ({ column, name, values, not }));
  });
  const [one, other] = segments;
  // "Pro vs non-Pro" and "free and paying users" are everyone.
  const isBothSides = one?.values.some((value) => other?.values.includes(value));
  return one && !isBothSides ? { segments } : undefined;
}

function scaleOf(parts: Part[], extent: Extent): Filters | undefined {
  const own = parts.flatMap(({ condition, ...part }) => ("span" in condition ? { ...part, condition } : []));
  const field = own[0]?.condition.field;
  if (field === "version" && own.every(({ bound, not, joint }) => !bound && !not && joint !== "to"))
    return { versions: [...new Set(own.flatMap(({ condition }) => condition.version ?? []))] };
  const spans = spansOf(own);
  return field && spans && AS_FILTERS[field](spans, extent);
}

const AS_FILTERS: Record<Scale, (spans: Span[], extent: Extent) => Filters | undefined> = {
  rating(spans, extent) {
    const ratings = extent.ratings ? membersOf(overlap(spans, extent.ratings)) : [];
    return ratings.length > 0 ? { ratings } : undefined;
  },

  version(spans, { versions }) {
    const held = overlap(spans, [0, versions.length - 1]);
    const [only, another] = held;
    if (!only) return undefined;
    if (!another) {
      const [[from, to] = only] = spans.filter(([first, last]) => first <= only[0] && last >= only[1]);
      return {
        ...(from > -Infinity && { sinceVersion: versions[only[0]] }),
        ...(to < Infinity && { untilVersion: versions[only[1]] }),
      };
    }
    const listed = membersOf(held).flatMap((at) => versions[at] ?? []);
    // A listed "2" would take in a "2.10" that was left out.
    const isExact = versions.every(
      (each) => listed.includes(each) || !listed.some((one) => isWithin(each, one)),
    );
    return listed.length <= MOST_VERSIONS_LISTED && isExact ? { versions: listed } : undefined;
  },

  period(spans, { days }) {
    const held = spans.length > 1 && days ? spans.filter((span) => overlap([span], days).length > 0) : spans;
    const [only, another] = held;
    if (!only || another || !only.some(Number.isFinite)) return undefined;
    const [first, last] = only;
    return {
      ...(first > -Infinity && { since: dateOf(first) }),
      ...(last < Infinity && { until: dateOf(last) }),
    };
  },
};
