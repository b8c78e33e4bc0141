import { FUNCTION_WORDS } from "../language/lexicon";
import type { Rows } from "../rows/rows";
import { extentOf, takePeriods, takeRatings, takeVersions } from "./conditions";
import { CHINESE_EXCLUDING, EXCLUDING, PEOPLE } from "./cues";
import { filtersOf } from "./filters";
import { type Condition, type Part, Reading } from "./reading";
import { segmentOf, segmentValues, takeCountries, takeSegments } from "./segments";
import type { Filters, Lean, Term } from "./shapes";
import { subjectOf } from "./terms";

export interface Understood {
  topic: string;
  terms: Term[];
  lean: Lean | null;
  filters: Filters;
  notApplied: string[];
}

const HARD =
  /\b(?:why|compar\w+|vs|versus|differ(?:s|ences?)?|trend\w*|over time|changed|before and after|(?:more|less) (?:\w+ ){0,4}than|(?:better|worse) (?:\w+ ){0,4}than|(?:is|are|was|were|gets?|getting|got|gotten|bec[ao]m\w+) (?:\S+ ){0,4}?(?<!\bor )(?:better|worse)|worsen\w*|improved|(?:go|goes|going|gone|went) (?:up|down)|increas\w+|decreas\w+|should we|prioriti[sz]e|causes?|how (?:many|often)|what (?:share|percent\w*|proportion))\b|为什么|为何|原因|对比|相比|区别|差异|变[好差多少]|趋势|变化|前后|优先|应该|多少|比例|占比/i;

/** One that asks for a cause, a comparison, a count or advice, or asks several things, needs more than one search. */
export function isHard(question: string): boolean {
  return HARD.test(question) || (question.match(/[?？]+/g) ?? []).length > 1;
}

const LEANS: [Lean, RegExp][] = [
  [
    "problems",
    /\b(?:complain\w*|dislikes?|hates?|(?:not|\w+n't) (?:\w+ ){0,3}?(?:like|love|enjoy)|like (?:the )?least|problems?|issues?|pain points?|unhappy|frustrat\w+|annoy\w+|wrong with|bad about|we (?:fix|improve))\b|抱怨|吐槽|投诉|不满|不太?喜欢|不想要|问题/i,
  ],
  [
    "requests",
    /\b(?:ask(?:s|ing)? for|request\w*|wish\w*|would (?:\w+ )?like|want(?:s|ed)?\W*$)|想要|希望|建议|需求/i,
  ],
  [
    "praise",
    /\b(?:(?:like|love|enjoy)s?(?: (?:most|best|about)\b|\W*$)|prais\w+|good about|strengths)|喜欢|称赞|优点/i,
  ],
];

/** These narrow nothing: "do users", "most people", "our customers". */
const UNQUALIFIED =
  /^(?:app|unhappy|happy|mention|show|find|list|compare|vs|versus|between|among|features?|problems?|issues?|things|complaints|not|no|non|nor|neither|without|outside|besides|aside|minus|\w+n't|(?:exclud|except|ignor|includ|count|omit|skip)\w*)$/;

const PAYING = /^(?:paying|paid|付费)$/;
/** Where a file names plans, those who pay are on none of these. */
const FREE = /^(?:free(?: plan| tier| trial)?|trial|免费(?:版|用户)?|试用版?)$/i;

/** "Apart from the price, …" leaves out a subject, which no filter can do, and which must not be searched for. */
const LEFT_OUT = new RegExp(
  `(?:(?<=^|[,(] ?|\\|| )(?!ignor|exclude|leave|filter)${EXCLUDING} |(?<=^|, ?)(?:ignor(?:e|ing)|exclude) |${CHINESE_EXCLUDING})(?:(?! (?:what|which|how|why)\\b|还有|用户还)[^,.;:?)。])+`,
  "giu",
);

export function understand(question: string, rows: Rows): Understood {
  const reading = new Reading(question.normalize("NFKC").replaceAll("’", "'").replace(/\s+/g, " "));
  const extent = extentOf(rows);
  for (const take of [takeVersions, takeRatings, takePeriods]) take(reading, extent);
  for (const take of [takeSegments, takeCountries, takeQualifiers]) take(reading, rows);
  const parts = reading.parts();
  const leftOut = [...reading.rest.matchAll(LEFT_OUT)].map(({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
  }));
  const isLeftOut = (part: Part) => leftOut.some(({ start, end }) => start < part.start && part.start < end);
  for (const part of parts.filter(isLeftOut)) part.unclear = true;
  for (const { start, end } of leftOut) reading.blank(start, end);

  const { filters, unapplied } = filtersOf(parts, extent);
  const wordsOf = ({ start, end }: { start: number; end: number }) =>
    reading.question.slice(start, end).trim();
  const subject = subjectOf(reading.rest);
  const people = unapplied
    .filter(({ condition, not }) => "people" in condition && condition.people && !not)
    .map(wordsOf);
  const named = [...unapplied.filter((part) => !isLeftOut(part)), ...leftOut].sort(
    (a, b) => a.start - b.start,
  );
  return {
    // "What do people who cancelled say?" can still be searched for.
    ...(subject.topic ? subject : subjectOf(people.join(" "))),
    lean: LEANS.find(([, pattern]) => pattern.test(reading.rest.replace(/[| ]+/g, " ")))?.[0] ?? null,
    filters,
    notApplied: [...new Set([...named.map(wordsOf), ...reading.doubted])],
  };
}

/** Takes out the words that say which people are meant. */
function takeQualifiers(reading: Reading, rows: Rows): void {
  const values = segmentValues(rows);
  const read = (phrase: string): Condition => {
    const word = phrase.toLowerCase();
    const akin = values.filter(({ value }) => isAkin(word, value.toLowerCase()));
    const free = PAYING.test(word) ? values.filter(({ value }) => FREE.test(value)) : [];
    return (akin.length === 1 ? segmentOf(akin) : segmentOf(free, true)) ?? { field: "untold", people: true };
  };
  const word = "(?!non-)([a-z][a-z-]+)";
  const people = `${PEOPLE}(?! (?:interface|support|service|experience|guide))`;
  // The second takes "German" in "German and French users" and in "German Pro users".
  for (const pattern of [`${word}(?= ${people})`, `${word}(?=(?: and| or| vs| versus)? \\|+ ${people})`]) {
    reading.take(`(?<![a-z]')${pattern}`, ([phrase = ""], { before, after }) => {
      const plain = phrase.toLowerCase();
      // In "what about inviting guest users?" they are the subject.
      const isSubject =
        /\b(?:about|regarding)\b/i.test(before) && !/\b(?:from|among|by|for|non-) ?$/i.test(before);
      if (FUNCTION_WORDS.has(plain) || UNQUALIFIED.test(plain)) return undefined;
      const condition = read(phrase);
      const isSure =
        !isSubject && (new RegExp(`^ ${PEOPLE}`, "i").test(after) || /\b(?:do|are) $/i.test(before));
      return condition.field === "segment" || isSure ? condition : undefined;
    });
  }
  const verbs = "say|think|feel|want|complain|like|love|hate|dislike|report|mention|ask|need|have";
  reading.take(
    `(?<=${PEOPLE} )((?:who|that|on|in|from|with|without|using|outside|not) (?:[\\w'-]+ ){0,4}?[\\w'-]+)(?= (?:${verbs}))`,
    ([clause = ""]) => ({
      ...read(clause),
      ...(/\bnot\b|n't|never|without|outside/i.test(clause) && { people: false }),
    }),
  );
  reading.take(
    "(?![以之][外上下前后来]|[及或]以|至今)([^\\s|,?、的对些有个和与少么除了非括含是在]{1,4})(?=的?(?:用户|客户|顾客)(?!界面|体验|服务|协议|名))",
    ([phrase = ""], { before }) => {
      const isCue = /[以之及或]$/.test(before) || (before.endsWith("|") && /^[版外前后起]/.test(phrase));
      return !isCue && (phrase === "新" || subjectOf(phrase).topic !== "") ? read(phrase) : undefined;
    },
  );
}

/** "German" is Germany and "Japanese" Japan; "paying" is Paid. */
function isAkin(word: string, value: string): boolean {
  if (PAYING.test(word)) return /^(?:paid|paying|付费)/.test(value);
  return (
    word.length >= 5 &&
    (value === `${word}y` || ["n", "an", "ian", "ese"].some((ending) => word === value + ending))
  );
}
