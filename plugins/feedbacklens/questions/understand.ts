import { FUNCTION_WORDS } from "../language/lexicon";
import type { Rows } from "../rows/rows";
import { before, Reading, takePeriod, takeRatings, takeVersions } from "./conditions";
import { addSegment, isNegated, segmentValues, takeCountries, takeSegments } from "./segments";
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
  /\b(?:why|compar\w+|vs|versus|differ(?:s|ences?)?|trend\w*|over time|changed|before and after|(?:better|worse|more|less) (?:\w+ ){0,4}than|getting (?:better|worse)|increas\w+|decreas\w+|should we|prioriti[sz]e|causes?|how (?:many|often)|what (?:share|percent\w*|proportion))\b|为什么|为何|原因|对比|相比|区别|差异|趋势|变化|前后|优先|应该|多少|比例|占比/i;

/** One that asks for a cause, a comparison, a count or advice, or asks several things, needs more than one search. */
export function isHard(question: string): boolean {
  return HARD.test(question) || (question.match(/[?？]+/g) ?? []).length > 1;
}

const LEANS: [Lean, RegExp][] = [
  [
    "problems",
    /\b(?:complain\w*|dislikes?|hates?|(?:not|don't) like|problems?|issues?|pain points?|unhappy|frustrat\w+|annoy\w+|wrong with|bad about|we (?:fix|improve))\b|抱怨|吐槽|投诉|不满|不喜欢|问题/i,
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

const PEOPLE = "(?:customers?|users?|people|reviewers?|subscribers|clients|accounts|teams|members)";
/** These narrow nothing: "do users", "most people", "our customers". */
const UNQUALIFIED =
  /^(?:app|unhappy|happy|mention|show|find|list|compare|vs|versus|between|among|features?|problems?|issues?|things|complaints)$/;

const PAYING = /^(?:paying|paid|付费)$/;
/** Where a file names plans, those who pay are on none of these. */
const FREE = /^(?:free(?: plan| tier| trial)?|trial|免费(?:版|用户)?|试用版?)$/i;

export function understand(question: string, rows: Rows): Understood {
  const reading = new Reading(question.normalize("NFKC").replaceAll("’", "'"));
  const lean = LEANS.find(([, pattern]) => pattern.test(reading.rest))?.[0] ?? null;
  for (const take of [takeVersions, takeRatings, takePeriod, takeSegments, takeCountries])
    take(reading, rows);
  const untold = takeQualifiers(reading, rows);
  const subject = subjectOf(reading.rest);
  return {
    // "What do people who cancelled say?" can still be searched for.
    ...(subject.topic ? subject : subjectOf(untold.join(" "))),
    lean,
    filters: reading.filters,
    notApplied: [...new Set([...reading.notApplied, ...untold])],
  };
}

/** Takes out the words that say which people are meant, and returns those that no segment stands for. */
function takeQualifiers(reading: Reading, rows: Rows): string[] {
  const untold: string[] = [];
  const values = segmentValues(rows);
  const use = (phrase: string, match: RegExpExecArray) => {
    const word = phrase.toLowerCase().replace(/^non-?/, "");
    const [segment, another] = values.filter(({ value }) => isAkin(word, value.toLowerCase()));
    const isNot = /^non/i.test(phrase) || isNegated(match);
    const free = PAYING.test(word) ? values.filter(({ value }) => FREE.test(value)) : [];
    if (segment && !another) addSegment(reading.filters, segment, isNot);
    else if (free.length > 0) for (const each of free) addSegment(reading.filters, each, !isNot);
    else untold.push(phrase);
  };
  reading.take(
    `([a-z][a-z-]+) ${PEOPLE}(?! (?:interface|support|service|experience|guide))`,
    ([word = ""], match) => {
      const plain = word.toLowerCase();
      // In "what about inviting guest users?" they are the subject.
      const isSubject =
        /\b(?:about|regarding)\b/i.test(before(match)) && !/\b(?:from|among|by) $/i.test(before(match));
      return !isSubject && !FUNCTION_WORDS.has(plain) && !UNQUALIFIED.test(plain) && use(word, match);
    },
  );
  const verbs = "say|think|feel|want|complain|like|love|hate|dislike|report|mention|ask|need|have";
  reading.take(
    `${PEOPLE} ((?:who|that|on|in|from|with|using) (?:[\\w'-]+ ){0,4}?[\\w'-]+)(?= (?:${verbs}))`,
    ([clause = ""], match) => use(clause, match),
  );
  reading.take(
    "([^\\s|,?的对些有个和与少么]{1,4})的?(?:用户|客户|顾客)(?!界面|体验|服务|协议|名)",
    ([word = ""], match) => {
      return (word === "新" || subjectOf(word).topic !== "") && use(word, match);
    },
  );
  return untold;
}

/** "German" is Germany and "Japanese" Japan; "paying" is Paid. */
function isAkin(word: string, value: string): boolean {
  if (PAYING.test(word)) return /^(?:paid|paying|付费)/.test(value);
  return (
    word.length >= 5 &&
    (value === `${word}y` || ["n", "an", "ian", "ese"].some((ending) => word === value + ending))
  );
}
