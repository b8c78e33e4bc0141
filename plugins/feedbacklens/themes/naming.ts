import type { Role } from "../documents";
import type { Statement } from "../language/annotate";
import { shorten } from "../language/excerpts";
import { judgeSentence } from "../language/judge";
import { CHINESE_SCORN, FUNCTION_WORDS, PRAISE_WORDS, SCORN_WORDS } from "../language/lexicon";
import { cut, weightOf } from "../language/sentences";
import { HAN, NOT, plainText, splitWords, termsOf } from "../language/words";
import { tally } from "./vectors";

const CANDIDATE_SENTENCES = 300;
const CLAUSE_END = /[,，、;；:：()（）"“”]|\.{2,}|\s[-–—]\s|\s(?=(?:and|because|so|which)\s)/gi;
const TAIL = /(?<=\w) (?:also|though|too|why|please|etc|and|the)[\s.!?]*$/i;
const LEAD_IN =
  /^(?:(?:but|however|and|also|so|because|which|now|then|plus|except|ok|hi|hello|[@#]\w+)(?:[\s,]+|$)|但是?|不过|可是|就是|只是|而且|另外|结果|然后|[^\p{L}\p{N}])+/iu;

/**
 * The clause that says most of what the theme's sentences have in common and least else, in the
 * words of someone who wrote it. `taken` holds the names already given, in lower case.
 */
export function nameTheme(members: Statement[], role: Role, taken: Set<string>): string | undefined {
  const counts = tally(members.flatMap(({ terms }) => [...new Set(terms)]));
  const share = (term: string) => (counts.get(term) ?? 0) / members.length;
  const top = [...counts.keys()].reduce((most, term) => Math.max(most, term === NOT ? 0 : share(term)), 0);
  const wordCounts = tally(members.flatMap(({ text }) => [...new Set(splitWords(plainText(text)))]));
  const usualKind = [...tally(members.map(({ kind }) => kind))].sort((a, b) => b[1] - a[1])[0]?.[0];
  const clauses = members
    .filter(({ quotable }) => quotable)
    .slice(0, CANDIDATE_SENTENCES)
    .flatMap((statement) =>
      [...new Set([statement.text, ...cut(statement, CLAUSE_END).map(({ text }) => text)])].map(tidy),
    );
  const scored = [...tally(clauses)]
    .filter(([clause]) => clause !== "" && !taken.has(clause.toLowerCase()))
    .map(([clause, repeats]) => {
      const plain = plainText(clause);
      const words = splitWords(plain);
      const terms = [...new Set(termsOf(plain))];
      const { kind, cued } = judgeSentence(plain);
      const fitsRole = role === "problem" ? cued : kind === "praise";
      const usualWords = words
        .filter((word) => !FUNCTION_WORDS.has(word))
        .map((word) => (wordCounts.get(word) ?? 0) / members.length);
      const typical = terms.reduce(
        (total, term) => total + (Math.sqrt(share(term) / top) - 0.38) * (term === NOT ? 0.5 : 1),
        0,
      );
      const oddWords = words.filter((word) => !HAN.test(word) && wordCounts.get(word) === 1).length;
      const verdicts =
        words.filter((word) => SCORN_WORDS.has(word) || (role === "problem" && PRAISE_WORDS.has(word)))
          .length + Number(CHINESE_SCORN.some((word) => plain.includes(word)));
      const weight = weightOf(clause);
      const score =
        typical +
        (fitsRole ? 0.7 : 0) +
        (kind === usualKind ? 0.2 : 0) +
        0.8 * Math.max(0, ...usualWords) +
        0.1 * Math.log(repeats) -
        0.1 * oddWords -
        0.4 * verdicts -
        0.025 * Math.max(0, weight - 35) -
        0.05 * Math.max(0, 20 - weight) -
        (/[^\p{L}\s'’-]/u.test(clause) ? 0.25 : 0);
      return { clause, score };
    });
  const best = scored.sort((a, b) => b.score - a.score)[0]?.clause;
  return best && shorten(sentenceCase(best), 100);
}

function tidy(clause: string): string {
  const characters = [...clause.replace(/\s+/g, " ").replace(LEAD_IN, "").replace(TAIL, "")];
  return characters
    .slice(0, characters.findLastIndex((character) => /[\p{L}\p{N}]/u.test(character)) + 1)
    .join("");
}

function sentenceCase(text: string): string {
  const calm = /\p{Ll}|\p{sc=Han}/u.test(text) ? text : text.toLowerCase();
  return calm.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()).replace(/\bi\b/g, "I");
}
