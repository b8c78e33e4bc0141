import { textAt } from "../rows/columns";
import type { Rows } from "../rows/rows";
import { plainText, termsOf } from "./words";

const BRACKETED = /[(（[【][^()（）[\]【】\n]{4,80}[)）\]】]/g;
const MIN_CELLS = 5;
const MIN_SHARE = 0.02;

const SAMPLE_ROWS = 5_000;

interface Boilerplate {
  phrases: string[];
  /** Matches any of them. It has the global flag. */
  pattern: RegExp;
}

const known = new WeakMap<Rows, Boilerplate>();

/** Found once, in rows from all over the file, so that every part of an analysis ignores the same text. */
export function boilerplateOf(rows: Rows): Boilerplate {
  let boilerplate = known.get(rows);
  if (!boilerplate) {
    const step = Math.max(1, rows.count / SAMPLE_ROWS);
    const indexes = Array.from({ length: Math.min(rows.count, SAMPLE_ROWS) }, (_, at) =>
      Math.floor(at * step),
    );
    const phrases = [...rows.cells, ...rows.translations].flatMap((column) =>
      column ? findBoilerplate(indexes.map((index) => textAt(column, index))) : [],
    );
    boilerplate = { phrases: [...new Set(phrases)], pattern: anyOf(phrases) };
    known.set(rows, boilerplate);
  }
  return boilerplate;
}

export function anyOf(phrases: string[], boundary = ""): RegExp {
  const escaped = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => boundary + phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + boundary);
  return new RegExp(escaped.join("|") || "(?!)", "g");
}

/**
 * Text that a program put into many cells that otherwise differ: a bracketed tag at either end of a
 * line, or the first or last line of several, such as a form's prompt or a mail signature.
 */
export function findBoilerplate(cells: string[]): string[] {
  const distinct = new Set(cells);
  const counts = new Map<string, number>();
  for (const cell of distinct) {
    const lines = cell
      .trim()
      .split(/[\r\n]+/)
      .map((line) => line.trim());
    const tags = (cell.match(BRACKETED) ?? []).filter((tag) =>
      lines.some((line) => line.startsWith(tag) || line.endsWith(tag)),
    );
    const ends = lines.length > 1 ? [...lines.slice(0, 1), ...lines.slice(-1)] : [];
    for (const phrase of new Set([...tags, ...ends.filter(({ length }) => length >= 15 && length <= 200)])) {
      counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
    }
  }
  return [...counts]
    .filter(([, count]) => count >= Math.max(MIN_CELLS, distinct.size * MIN_SHARE))
    .map(([phrase]) => phrase)
    .slice(0, 10);
}

/** What the writers call the product: the words that follow "thank you" in several texts. */
export function findProductNames(cells: string[]): string[] {
  const counts = new Map<string, number>();
  for (const cell of new Set(cells.filter((text) => /thank/i.test(text)))) {
    const name = /\bthank(?:s| you| u)(?: so much)?,? (?!for|to)([a-z]+(?: [a-z]+)?)(?: ?[^a-z ]|$)/.exec(
      plainText(cell),
    )?.[1];
    if (name && termsOf(name).length > 0) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= MIN_CELLS).map(([name]) => name);
}
