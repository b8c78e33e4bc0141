// Finds the parts of a question that the file's columns can tell, and takes them out of its text.
import { dateOf } from "../days";
import { FUNCTION_WORDS } from "../language/lexicon";
import type { Rows } from "../rows/rows";
import { type Days, NUMBER, numberOf, periodPatterns } from "./periods";
import { byNumber, isWithin, numberOfVersion } from "./scope";
import type { Filters } from "./shapes";

/** Stands where a part was taken out, so that the words on its two sides do not come together. */
const GAP = " | ";
const [OPENS, CLOSES] = ["(?<![a-z\\d]|\\d\\.)", "(?![a-z\\d]|\\.\\d)"];

export class Reading {
  readonly filters: Filters = {};
  readonly notApplied: string[] = [];

  constructor(public rest: string) {}

  /** Takes out each match that `use` does not turn down with false. */
  take(pattern: string, use: (parts: (string | undefined)[], match: RegExpExecArray) => unknown): void {
    const matches = [...this.rest.matchAll(new RegExp(`${OPENS}(?:${pattern})${CLOSES}`, "giu"))];
    for (const match of matches.filter((each) => use(each.slice(1), each) !== false).reverse()) {
      this.rest = this.rest.slice(0, match.index) + GAP + this.rest.slice(match.index + match[0].length);
    }
  }
}

export const before = ({ input, index }: RegExpExecArray) => input.slice(0, index);
const after = (match: RegExpExecArray) => match.input.slice(match.index + match[0].length);

export function takeVersions(reading: Reading, rows: Rows): void {
  const known = (rows.version?.values ?? []).map(numberOfVersion).filter(Boolean).sort(byNumber);
  const use = (version: string | undefined, match: RegExpExecArray) => {
    const unsupported =
      /\b(?:before|until|after) $/i.test(before(match)) || /^ ?[之以]?前/.test(after(match));
    if (!version || known.length === 0 || unsupported) return reading.notApplied.push(match[0]);
    if (
      /\bsince (?:the )?$/i.test(before(match)) ||
      /^ ?(?:(?:or|and) (?:later|newer)|[之以]后|以来)/i.test(after(match))
    )
      reading.filters.sinceVersion = version;
    else reading.filters.versions = [...(reading.filters.versions ?? []), version];
    return true;
  };
  const number = "(\\d{1,6}(?:\\.\\d{1,6}){0,4})";
  reading.take(`(?:versions? |release |v|版本 ?)${number}|${number} ?版本?`, ([en, zh], match) =>
    use(en ?? zh, match),
  );
  // A bare number is a version only if the file has it, and no other product's name leads up to it.
  reading.take("(\\d{1,6}(?:\\.\\d{1,6}){1,4})", ([version = ""], match) => {
    const lead = /([a-z]+) $/i.exec(before(match))?.[1]?.toLowerCase() ?? "in";
    const isOurs = FUNCTION_WORDS.has(lead) || /^(?:vs|versus|between|compare)$/.test(lead);
    return isOurs && known.some((each) => isWithin(each, version)) && use(version, match);
  });
  reading.take("(?:latest|newest|current) (?:version|release)|最新版本?", (_, match) =>
    use(known.at(-1), match),
  );
}

export function takeRatings(reading: Reading, { source: { ratingColumn } }: Rows): void {
  const scale = ratingColumn?.scale ?? 5;
  const lowest = scale > 5 ? 0 : 1;
  const use = (from: number, to: number, match: RegExpExecArray) => {
    if (!ratingColumn || from > Math.min(to, scale)) return reading.notApplied.push(match[0]);
    const named = Array.from({ length: Math.min(to, scale) - from + 1 }, (_, at) => from + at);
    reading.filters.ratings = [...new Set([...(reading.filters.ratings ?? []), ...named])].sort(
      (a, b) => a - b,
    );
    return true;
  };
  const stars = "[ -]?(?:stars?|颗?星(?!期)|★)";
  const rated = (pattern: string) => `(?:rat(?:ed|ings?)(?: of)? ${pattern}(?:${stars})?|${pattern}${stars})`;
  const both = (parts: (string | undefined)[]) => parts.flatMap((part) => part ?? []);

  reading.take(
    `(under|below|(?:less|fewer) than|at most|over|above|more than|at least) ${NUMBER}${stars}`,
    ([bound = "", n = ""], match) => {
      const step = Number(!/^at/i.test(bound));
      return /under|below|less|fewer|most/i.test(bound)
        ? use(lowest, numberOf(n) - step, match)
        : use(numberOf(n) + step, scale, match);
    },
  );
  reading.take(rated(`${NUMBER}(-? (?:and|or) |, |[和或、]| to |[-–到至])${NUMBER}`), (parts, match) => {
    const [first = "", joint = "", second = ""] = both(parts);
    const [from, to] = [numberOf(first), numberOf(second)];
    return /^(?: to |[-–到至])$/.test(joint)
      ? use(from, to, match)
      : use(from, from, match) && use(to, to, match);
  });
  reading.take(
    `${rated(NUMBER)}( (?:or|and) (?:less|lower|fewer|below|under|more|higher|above|up)|及?以[上下])?`,
    (parts, match) => {
      const [n = "", bound = ""] = both(parts);
      const down = /less|lower|fewer|below|under|下/i.test(bound);
      return use(down ? lowest : numberOf(n), bound && !down ? scale : numberOf(n), match);
    },
  );
  const kind = "[ -](?:rat(?:ed|ings?)|scores?|stars?)";
  reading.take(`(?:low(?:est)?|poor(?:ly)?|bad)${kind}|bad reviews|差评|低分`, (_, match) =>
    use(lowest, Math.floor(scale * 0.4), match),
  );
  reading.take(`(?:high(?:ly|est)?|top|good)${kind}|good reviews|好评|高分`, (_, match) =>
    use(Math.ceil(scale * 0.8), scale, match),
  );
}

/** Several periods make one that spans them, as in "between March and May". */
export function takePeriod(reading: Reading, rows: Rows): void {
  const lastDay = rows.day.reduce((last, day) => (Number.isNaN(day) ? last : Math.max(last, day)), -Infinity);
  const spans: Days[] = [];
  for (const [pattern, daysOf] of periodPatterns(Number.isFinite(lastDay) ? lastDay : 0)) {
    reading.take(pattern, (parts, match) => {
      const [first, last] = daysOf(parts);
      const [lead, tail] = [before(match), after(match)];
      if (!Number.isFinite(lastDay) || /before and after $/i.test(lead) || /^前后/.test(tail))
        reading.notApplied.push(match[0]);
      else if (/\bsince $/i.test(lead) || /^(?:以来|起)/.test(tail)) spans.push([first, Infinity]);
      else if (/\bafter $/i.test(lead) || /^[之以]后/.test(tail)) spans.push([last + 1, Infinity]);
      else if (/\bbefore $/i.test(lead) || /^[之以]前/.test(tail)) spans.push([-Infinity, first - 1]);
      else if (/\b(?:until|up to) $/i.test(lead)) spans.push([-Infinity, last]);
      else spans.push([first, last]);
    });
  }
  // An open end gives way to a named one: "after March and before June".
  const [firsts, lasts] = [
    spans.map(([first]) => first).filter(Number.isFinite),
    spans.map(([, last]) => last).filter(Number.isFinite),
  ];
  if (firsts.length > 0) reading.filters.since = dateOf(Math.min(...firsts));
  if (lasts.length > 0) reading.filters.until = dateOf(Math.max(...lasts));
}
