import { escapeRegExp } from "../escape-regexp";
import { FUNCTION_WORDS } from "../language/lexicon";
import type { Rows } from "../rows/rows";
import { before, type Reading } from "./conditions";
import type { Filters } from "./shapes";

const NEGATED =
  /(?:\bnon-?|\b(?:not|outside|except|excluding|other than)(?: (?:of|in|on|from|for|the))* |非|除了?|不在)$/i;

export const isNegated = (match: RegExpExecArray) => NEGATED.test(before(match));

/** Every value of a segment column, the longest first. */
export function segmentValues({ segments, source }: Rows) {
  return source.segmentColumns
    .flatMap((column, at) =>
      (segments[at]?.values ?? []).filter(Boolean).map((value) => ({ ...column, value })),
    )
    .sort((a, b) => b.value.length - a.value.length);
}

export function addSegment(
  filters: Filters,
  segment: ReturnType<typeof segmentValues>[number],
  not: boolean,
): void {
  const { column, name, value } = segment;
  filters.segments ??= [];
  const known = filters.segments.find((each) => each.column === column && each.not === not);
  if (known) known.values = [...new Set([...known.values, value])];
  else filters.segments.push({ column, name, values: [value], not });
}

export function takeSegments(reading: Reading, rows: Rows): void {
  const question = reading.rest.toLowerCase();
  const named = segmentValues(rows).filter(
    ({ value }) => /\p{L}./u.test(value) && question.includes(value.toLowerCase()),
  );
  for (const segment of named) {
    const { column, value } = segment;
    reading.take(escapeRegExp(value), (_, match) => {
      // "US" is a country and "us" is not; "Other" may be a plan, and "other problems" names none.
      const isCommon = FUNCTION_WORDS.has(value.toLowerCase()) || /^[a-z]{2}$/i.test(value);
      if (isCommon && (match[0] !== value || match[0] === value.toLowerCase() || match.index === 0))
        return false;
      const spellings = named.filter(
        (each) => each.column === column && each.value.toLowerCase() === value.toLowerCase(),
      );
      for (const spelling of spellings) addSegment(reading.filters, spelling, isNegated(match));
      return true;
    });
  }
}

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** A country that the file writes another way, as its code or in the other language; or does not have. */
export function takeCountries(reading: Reading, rows: Rows): void {
  const namers = ["en", "zh"].map(
    (locale) => new Intl.DisplayNames(locale, { type: "region", fallback: "none" }),
  );
  const countries = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).map((code) => ({
    code,
    names: namers.flatMap((namer) => namer.of(code)?.toLowerCase() ?? []),
  }));
  const question = reading.rest.toLowerCase();
  for (const name of countries.flatMap(({ names }) => names).filter((each) => question.includes(each))) {
    const spellings = countries
      .filter(({ names }) => names.includes(name))
      .flatMap(({ code, names }) => [code.toLowerCase(), ...names]);
    const lead = /^[a-z]/.test(name) ? "(?<=\\b(?:in|from|outside|and|vs|versus) (?:the )?)" : "";
    reading.take(lead + escapeRegExp(name), (_, match) => {
      const segment = segmentValues(rows).find(({ value }) => spellings.includes(value.toLowerCase()));
      if (segment) addSegment(reading.filters, segment, isNegated(match));
      else reading.notApplied.push(match[0]);
    });
  }
}
