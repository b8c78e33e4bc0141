import type { Quote } from "../draft";
import { annotate, quoteOf, type Statement } from "../language";
import { FUNCTION_WORDS, NEGATIONS, SCORN_WORDS } from "../language/lexicon";
import { weightOf } from "../language/sentences";
import { HAN, plainText, splitWords, termsOf } from "../language/words";
import type { Rows } from "../rows/rows";
import { tally } from "./vectors";

const CANDIDATES = 200;

/** Typical sentences that say enough to stand alone, each from another row and in other words. */
export function chooseQuotes(members: Statement[], count: number): Statement[] {
  const pool = members.filter(({ quotable }) => quotable).slice(0, CANDIDATES);
  const wordsOf = ({ text }: Statement) => splitWords(plainText(text));
  const wordCounts = tally(pool.flatMap((statement) => [...new Set(wordsOf(statement))]));
  const termCounts = tally(pool.flatMap(({ terms }) => [...new Set(terms)]));
  const isGrammar = (word: string) => FUNCTION_WORDS.has(word) || NEGATIONS.has(word);
  const isOdd = (word: string) => wordCounts.get(word) === 1 && !HAN.test(word) && !isGrammar(word);
  const candidates = pool.map((statement, rank) => {
    const words = wordsOf(statement);
    const weight = weightOf(statement.text);
    const shares = [...new Set(statement.terms)].map((term) => (termCounts.get(term) ?? 0) / pool.length);
    const [first = 0, second = 0] = shares.sort((a, b) => b - a);
    const usualSpelling = Math.max(
      0,
      ...words.map((word) => (isGrammar(word) ? 0 : (wordCounts.get(word) ?? 0))),
    );
    const merit =
      first +
      second +
      (0.7 * usualSpelling) / pool.length +
      Math.min(weight, 55) / 55 -
      Math.max(0, weight - 110) / 150 -
      (0.4 * rank) / pool.length -
      words.filter(isOdd).length / Math.max(8, words.length) -
      0.2 * words.filter((word) => SCORN_WORDS.has(word)).length -
      (statement.implied ? 0.4 : 0) -
      (/^\p{Ll}/u.test(statement.text) ? 0.15 : 0);
    return { statement, merit };
  });
  const chosen: Statement[] = [];
  while (chosen.length < count) {
    const [best] = candidates
      .filter(({ statement }) =>
        chosen.every(({ row, text }) => row !== statement.row && text !== statement.text),
      )
      .map(({ statement, merit }) => ({
        statement,
        merit: merit - Math.max(0, ...chosen.map((other) => overlap(statement, other))),
      }))
      .sort((a, b) => b.merit - a.merit);
    if (!best) break;
    chosen.push(best.statement);
  }
  return chosen;
}

function overlap(a: Statement, b: Statement): number {
  const all = new Set([...a.terms, ...b.terms]).size;
  return (new Set(a.terms).size + new Set(b.terms).size - all) / Math.max(1, all);
}

/** Quotes for a theme that was defined elsewhere: from each row, the sentence nearest in wording to `hint`. */
export async function quotesFor(rows: Rows, indexes: Iterable<number>, hint: string): Promise<Quote[]> {
  const wanted = new Set(termsOf(plainText(hint)));
  const shared = ({ terms }: Statement) => terms.filter((term) => wanted.has(term)).length;
  const corpus = await annotate(rows, [...indexes].slice(0, CANDIDATES), null);
  const members = corpus.rows.flatMap(({ statements }) =>
    statements
      .filter(({ quotable }) => quotable)
      .sort((a, b) => shared(b) - shared(a))
      .slice(0, 1),
  );
  return chooseQuotes(members, 8).map(quoteOf);
}
