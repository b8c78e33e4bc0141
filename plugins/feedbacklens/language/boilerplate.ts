import { escapeRegExp } from "../escape-regexp";
import { textAt } from "../rows/columns";
import type { Rows } from "../rows/rows";
import { tally } from "../tally";
import { maskPersonalData } from "./excerpts";
import { featuresOf, PROBLEM_CUES } from "./features";
import { plainText } from "./words";

const SAMPLE_ROWS = 5_000;
const MIN_CELLS = 5;
const MIN_SHARE = 0.02;
const MAX_PHRASES = 10;
const MAX_LINE_LENGTH = 200;
const TAG = "[(（[【][^()（）[\\]【】\\n]{4,80}[)）\\]】]";
const [OPENING_TAG, CLOSING_TAG] = [new RegExp(`^${TAG}`), new RegExp(`${TAG}$`)];
/** What stands in for a text that is absent, as a whole cell. */
const PLACEHOLDER =
  /^(?:(?:this|the) )?(?:review|comment|message|content|post) (?:\w+ ){0,3}(?:deleted|removed|hidden|unavailable)(?: by [\w ]+)?\W*$|^(?:(?:this|the) )?(?:user|customer|reviewer) (?:did not|didn't|has not) (?:write|leave|left|provide)|^no (?:comment|review|text|feedback|response) (?:was )?(?:provided|given|left|entered)\W*$|^(?:[此该](?:用户|条?评[论价])|用户|评价方|系统).{0,8}(?:[未没]有?(?:填写|及时)|默认|删除)/i;

interface Boilerplate {
  /** For people to read, so masked: a signature holds an address or a phone number. */
  phrases: string[];
  /** Matches any of them as it was written. It has the global flag. */
  pattern: RegExp;
}

const known = new WeakMap<Rows, Boilerplate>();

/** Found once, in rows from all over the file, so that every part of an analysis ignores the same text. */
export function boilerplateOf(rows: Rows): Boilerplate {
  let boilerplate = known.get(rows);
  if (!boilerplate) {
    const length = Math.min(rows.count, SAMPLE_ROWS);
    const indexes = Array.from({ length }, (_, at) => Math.floor((at * rows.count) / length));
    const phrases = [...rows.cells, ...rows.translations].flatMap((column) =>
      column ? findBoilerplate(indexes.map((index) => textAt(column, index))) : [],
    );
    const escaped = phrases.toSorted((a, b) => b.length - a.length).map(escapeRegExp);
    boilerplate = {
      phrases: [...new Set(phrases.map(maskPersonalData))],
      pattern: new RegExp(escaped.join("|") || "(?!)", "g"),
    };
    known.set(rows, boilerplate);
  }
  return boilerplate;
}

/**
 * Text that a program wrote, the commonest first. It is at one end of many cells that otherwise differ
 * (a bracketed tag, a form's prompt, a mail signature), or it is many a cell's whole text and only stands
 * in for one. What reports a problem is kept however often it comes.
 */
export function findBoilerplate(cells: string[]): string[] {
  const copies = tally(cells.map((cell) => cell.trim()));
  const placeholders = [...copies].filter(([cell, count]) => count >= MIN_CELLS && isPlaceholder(cell));
  const frames = [...tally([...copies.keys()].flatMap(endsOf))].filter(
    ([, count]) => count >= Math.max(MIN_CELLS, copies.size * MIN_SHARE),
  );
  const phrases = [...placeholders, ...frames.filter(([phrase]) => !reportsSomething(phrase))]
    .sort((a, b) => b[1] - a[1])
    .map(([phrase]) => phrase);
  return [...new Set(phrases)].slice(0, MAX_PHRASES);
}

function isPlaceholder(cell: string): boolean {
  if (cell.length > MAX_LINE_LENGTH) return false;
  return PLACEHOLDER.test(cell) || (OPENING_TAG.exec(cell)?.[0] === cell && !reportsSomething(cell));
}

function endsOf(cell: string): string[] {
  const lines = cell.split(/[\r\n]+/).map((line) => line.trim());
  const tags = lines.flatMap((line) => [
    ...(OPENING_TAG.exec(line) ?? []),
    ...(CLOSING_TAG.exec(line.slice(-MAX_LINE_LENGTH)) ?? []),
  ]);
  const outer = lines.length > 1 ? [...lines.slice(0, 1), ...lines.slice(-1)] : [];
  return [...new Set([...tags, ...outer.filter(({ length }) => length >= 15 && length <= MAX_LINE_LENGTH)])];
}

/** A prompt such as "What went wrong?" reports nothing. */
export function reportsSomething(phrase: string): boolean {
  const features = featuresOf(plainText(phrase), []);
  return !/[:?：？]$/.test(phrase) && PROBLEM_CUES.some((cue) => features.has(cue));
}
