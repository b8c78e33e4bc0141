import type { Statement } from "../language/annotate";
import { shorten } from "../language/excerpts";
import { judgeSentence } from "../language/judge";
import { CHINESE_SCORN, FUNCTION_WORDS, PRAISE_WORDS, SCORN_WORDS } from "../language/lexicon";
import { cut, weightOf } from "../language/sentences";
import { HAN, isTopical, NOT, plainText, splitWords, termsOf } from "../language/words";
import type { Role } from "../vocabulary";
import { tally } from "./vectors";

const CANDIDATE_SENTENCES = 300;
const CLAUSE_END =
  /[,，、;；:：()（）"“”]|\.{2,}|\s[-–—]\s|\s(?=(?:and (?:i|it|they|now|then)|because|so|which)\b)/gi;
const TAIL = /(?<=\w) (?:also|though|too|why|please|etc|and|the)$/i;
const LEAD_IN =
  /^(?:(?:but|however|and|also|so|because|which|now|then|plus|except|ok|hi|hello|[@#]\w+)(?:[\s,]+|$)|但是?|不过|可是|就是|只是|而且|另外|结果|然后|要么|[^\p{L}\p{N}])+/iu;

/**
 * The clause that says most of what the theme's sentences have in common and least else, in the
 * words of someone who wrote it. It must say something that each name already `taken` does not.
 */
export function nameTheme(members: Statement[], role: Role, taken: string[]): string | undefined {
  const takenTerms = taken.map((name) => termsOf(plainText(name)));
  const isNew = (clause: string) => {
    const terms = termsOf(plainText(clause)).filter(isTopical);
    return terms.length > 0 && takenTerms.every((others) => terms.some((term) => !others.includes(term)));
  };
  const clauses = members
    .filter(({ quotable }) => quotable)
    .slice(0, CANDIDATE_SENTENCES)
    .flatMap((statement) => [
      ...new Set([statement.text, ...cut(statement, CLAUSE_END).map(({ text }) => text)]),
    ])
    .map((clause) => shorten(sentenceCase(tidy(clause)), 100));
  const meritOf = judgeNames(members, role);
  return [...tally(clauses)]
    .filter(([clause]) => isNew(clause))
    .map(([clause, repeats]) => ({ clause, merit: meritOf(clause) + 0.1 * Math.log(repeats) }))
    .sort((a, b) => b.merit - a.merit)[0]?.clause;
}

function judgeNames(members: Statement[], role: Role): (clause: string) => number {
  const termCounts = tally(members.flatMap(({ terms }) => [...new Set(terms)]));
  const top = [...termCounts].reduce((most, [term, count]) => Math.max(most, term === NOT ? 0 : count), 1);
  const wordCounts = tally(members.flatMap(({ text }) => [...new Set(splitWords(plainText(text)))]));
  const usualKind = [...tally(members.map(({ kind }) => kind))].sort((a, b) => b[1] - a[1])[0]?.[0];
  return (clause) => {
    const plain = plainText(clause);
    const words = splitWords(plain);
    const { kind, cued } = judgeSentence(plain);
    // The name must be true of most rows, so a term that few of them share counts against it.
    const typical = [...new Set(termsOf(plain))]
      .map((term) => (Math.sqrt((termCounts.get(term) ?? 0) / top) - 0.45) * (term === NOT ? 0.5 : 1))
      .reduce((total, merit) => total + merit, 0);
    const usualSpelling = Math.max(
      0,
      ...words.map((word) => (FUNCTION_WORDS.has(word) ? 0 : (wordCounts.get(word) ?? 0))),
    );
    const fitsRole = role === "problem" ? cued : kind === "praise";
    const oddWords = words.filter((word) => !HAN.test(word) && wordCounts.get(word) === 1).length;
    const verdicts = words.filter(
      (word) =>
        SCORN_WORDS.has(word) ||
        (role === "problem" && PRAISE_WORDS.has(word)) ||
        CHINESE_SCORN.some((scorn) => word.includes(scorn)),
    ).length;
    const weight = weightOf(clause);
    const awkwardLength = 0.025 * Math.max(0, weight - 35) + 0.05 * Math.max(0, 20 - weight);
    const clutter = 0.1 * oddWords + 0.4 * verdicts + (/[^\p{L}\s'’-]/u.test(clause) ? 0.25 : 0);
    const tone = (fitsRole ? 0.7 : 0) + (kind === usualKind ? 0.2 : 0);
    return typical + (0.8 * usualSpelling) / members.length + tone - awkwardLength - clutter;
  };
}

function tidy(clause: string): string {
  const characters = [...clause.replace(/\s+/g, " ").replace(LEAD_IN, "")];
  const end = characters.findLastIndex(
    (character) => /[\p{L}\p{M}\p{N}]/u.test(character) && character !== "\uFE0F",
  );
  return characters
    .slice(0, end + 1)
    .join("")
    .replace(TAIL, "");
}

function sentenceCase(text: string): string {
  const calm = /\p{Ll}|\p{sc=Han}/u.test(text) ? text : text.toLowerCase();
  return calm.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()).replace(/\bi\b/g, "I");
}
