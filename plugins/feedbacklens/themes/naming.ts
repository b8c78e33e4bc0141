import { type Statement, weightOf } from "../language";
import { judgeSentence } from "../language/judge";
import { CHINESE_SCORN, FUNCTION_WORDS, NEGATIONS, PRAISE_WORDS, SCORN_WORDS } from "../language/lexicon";
import { HAN, NOT, plainText, splitWords, termsOf } from "../language/words";
import { tally } from "../tally";
import type { Role } from "../vocabulary";
import { clausesOf } from "./clauses";
import type { Cluster } from "./clusters";
import { topicsOf } from "./mentions";
import { dot, rankBy, vectorAt } from "./vectors";
import type { Encoder } from "./wording";

const SENTENCES_READ = 250;
/** Only the clauses that read best are embedded. */
const SHORTLIST = 20;
/** In letters: shorter says too little, and longer is no heading. */
const LENGTH = { least: 20, most: 40 };
/** A clause that opens or ends so leans on words that were cut away. */
const FRAGMENT =
  /^(?:mine|as|if|whether|since|when|while|is|are|was|such|with|without|for|to|of|in|on|due|or|like|unlike|until|after|though|although|who)\b|\b(?:is|are|was|to|of|for|with|an?|even|very|my|be|based|along|over)$|[的和与把被在]$/;
const ASKING = /^(?:why|how|what|where|can you)\b|吗$/;
const HAZY = /\b(?:some|any)?things?\b|\bstuff\b|\bseems?\b|\bocc?urr?ed\b/;
const PERSONAL = /^(?:i|im|ive|me|my|we|our|you|your|youre|u|it|its|this|that|they|he|she|mine)$|[我你]/;

/** Clauses from the cluster's own rows that could name it, the best first. */
export async function namesFor({ members, meaning, role }: Cluster, encoder: Encoder): Promise<string[]> {
  const statements = members.map(({ statement }) => statement);
  // Copies of a text would make its every word look usual.
  const distinct = [...new Map(statements.map((statement) => [statement.slot, statement])).values()];
  const read = distinct.slice(0, SENTENCES_READ);
  const clauses = tally(read.filter(({ quotable }) => quotable).flatMap(({ text }) => clausesOf(text)));
  const truthOf = judgeTruth(read);
  const fluencyOf = judgeFluency(read);
  const scored = Array.from(clauses, ([name, repeats]) => ({
    name,
    merit: truthOf(name) + fluencyOf(name) + styleOf(name, role) + 0.1 * Math.log(repeats),
  }));
  const shortlist = rankBy(scored, ({ merit }) => merit).slice(0, SHORTLIST);
  const vectors = await encoder.embed(shortlist.map(({ name }) => name));
  const meritOf = (merit: number, at: number) => merit + 3 * dot(vectorAt(vectors, at), meaning);
  return rankBy(shortlist.entries(), ([at, { merit }]) => meritOf(merit, at)).map(([, { name }]) => name);
}

/** A name must be true of most rows: each term counts for it if many of them share it, and against it if few do. */
function judgeTruth(statements: Statement[]): (name: string) => number {
  const counts = tally(statements.flatMap(({ terms }) => [...new Set(terms)]));
  const kinds = tally(statements.map(({ kind }) => kind));
  const commonest = Math.max(1, ...topicsOf(statements).map((term) => counts.get(term) ?? 0));
  return (name) => {
    const plain = plainText(name);
    const terms = termsOf(plain);
    const topics = topicsOf([{ terms }]);
    if (topics.length === 0) return -1;
    const shared = topics.reduce(
      (sum, term) => sum + Math.sqrt((counts.get(term) ?? 0) / commonest) - 0.4,
      0,
    );
    // "The flight isn't delayed" holds the right terms, and says the opposite.
    const denial = terms.includes(NOT)
      ? Math.min(0.2, 2 * ((counts.get(NOT) ?? 0) / statements.length - 0.3))
      : 0;
    // A fault is not named by a wish, nor by a question.
    const kind = ASKING.test(plain) ? "question" : judgeSentence(plain).kind;
    return shared + denial + (kinds.get(kind) ?? 0) / statements.length;
  };
}

/** Slips and oddities are one writer's own, so a name reads well if others put its words together too. */
function judgeFluency(statements: Statement[]): (name: string) => number {
  const counts = tally(statements.flatMap(({ text }) => [...new Set(pairsOf(text))]));
  const wordCounts = tally(statements.flatMap(({ text }) => [...new Set(splitWords(plainText(text)))]));
  return (name) => {
    const uses = splitWords(plainText(name))
      .filter((word) => !HAN.test(word) && !FUNCTION_WORDS.has(word) && !NEGATIONS.has(word))
      .map((word) => wordCounts.get(word) ?? 0);
    const spelling =
      (0.6 * Math.max(0, ...uses)) / statements.length - 0.25 * uses.filter((count) => count <= 1).length;
    const support = pairsOf(name).map((pair) => Math.min(1, Math.log(counts.get(pair) ?? 1) / Math.log(5)));
    return spelling + support.reduce((sum, share) => sum + share, 0) / Math.max(2, support.length);
  };
}

function pairsOf(text: string): string[] {
  const units = splitWords(plainText(text)).flatMap((word) => (HAN.test(word) ? [...word] : word));
  return units.slice(1).map((unit, at) => `${units[at]} ${unit}`);
}

/** A heading says what is wrong, or good, briefly, with no "I" or "you", abuse, figures or punctuation. */
function styleOf(name: string, role: Role): number {
  const plain = plainText(name);
  const words = splitWords(plain);
  const { kind, cued } = judgeSentence(plain);
  const problem = cued ? (ASKING.test(plain) ? 0.5 : 1) : -Number(kind === "praise");
  const praise = cued ? -2 : Number(kind === "praise");
  const isVerdict = (word: string) =>
    SCORN_WORDS.has(word) ||
    CHINESE_SCORN.some((scorn) => word.includes(scorn)) ||
    (role === "problem" && PRAISE_WORDS.has(word));
  const weight = weightOf(name);
  return (
    0.8 * (role === "problem" ? problem : praise) -
    0.4 * words.filter(isVerdict).length -
    0.25 * words.filter((word) => PERSONAL.test(word)).length -
    (/[^\p{L}\s'-]/u.test(name) ? 0.4 : 0) -
    (HAZY.test(plain) ? 0.8 : 0) -
    (FRAGMENT.test(plain) ? 0.7 : 0) -
    0.025 * Math.max(0, weight - LENGTH.most) -
    0.06 * Math.max(0, LENGTH.least - weight)
  );
}
