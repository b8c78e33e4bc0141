import { ToolError } from "@/server/runtime/contract";
import { findPersonalData, maskPersonalData } from "../language/excerpts";
import { FUNCTION_WORDS } from "../language/lexicon";
import { searchRows } from "../queries/search";
import { meaningOf, type Rows, textOf } from "../rows/rows";

const QUOTED =
  /["“„«「『]([^"“”„«»「」『』]+)["”“»」』]|(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|['’](?=\p{L})){2,200})['’](?![\p{L}\p{N}])/gu;
const NUMBER = /([a-z]*)[ -]?\p{N}+(?:[.,]\p{N}+)*([a-z]*)/gu;
const SPELT_FIGURE =
  /\b(?:per ?cent|(?:half|a third|a quarter|thirds|quarters) of|dozens|hundreds?|thousands?|millions?|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen) (?:in|out of|(?:\w+ )?(?:users|customers|people|reviews|reviewers|rows|reports|respondents|tickets|complaints)))\b|%|[百十三四五]分之|[两二三四五六七八九]成|一半|过半|[两二三四五六七八九十百千万数]+[多余]?(?:条|位|名|个用户)/u;

const plain = (text: string) =>
  text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

/** The texts that might hold a phrase. */
function* suspects(feedback: Rows | string[], phrase: string): Iterable<string> {
  if (Array.isArray(feedback)) return yield* feedback;
  // Spacing and punctuation may differ, so only its longest words are looked for.
  const words = (phrase.match(/[\p{L}\p{N}]+/gu) ?? []).sort((a, b) => b.length - a.length);
  const found = words.slice(0, 3).map((word) => searchRows(feedback, word));
  for (let index = 0; index < feedback.count; index += 1) {
    if (found.every((flags) => flags[index]))
      yield `${textOf(feedback, index)}\n${meaningOf(feedback, index)}`;
  }
}

function occursIn(feedback: Rows | string[], phrase: string): boolean {
  for (const suspect of suspects(feedback, phrase)) {
    // Masked, so that a refusal or its absence tells a model nothing that it may not see.
    const text = plain(maskPersonalData(suspect));
    for (let at = text.indexOf(phrase); at !== -1; at = text.indexOf(phrase, at + 1)) {
      if (!/\d/.test(text[at + phrase.length] ?? "")) return true;
    }
  }
  return false;
}

/**
 * Returns what is wrong with a model's words, if anything. Code states every figure, so prose may hold a
 * number only as part of a name that the feedback uses ("iOS 17", "2FA"), and quotation marks only around
 * the feedback's words. Given a whole file's rows, call it in a task.
 */
export function proseFault(feedback: Rows | string[]): (field: string, prose: string) => string | undefined {
  const occurs = (phrase: string) => occursIn(feedback, phrase);
  const isName = ([phrase, before = "", after = ""]: RegExpMatchArray) =>
    (before !== "" && !FUNCTION_WORDS.has(before) && occurs(phrase)) ||
    (after !== "" && occurs(phrase.slice(before.length).replace(/^[ -]/, "")));
  return (field, prose) => {
    const text = plain(prose);
    if (findPersonalData(prose).length > 0)
      return `The ${field} holds an email address or a long number. Leave it out.`;
    const invented = [...text.matchAll(QUOTED)]
      .map((match) => (match[1] ?? match[2] ?? "").replace(/[.,!?。，]$/, ""))
      .find((words) => words !== "" && !occurs(words));
    if (invented !== undefined)
      return `The ${field} quotes "${invented}", which no row says. Drop the quotation marks: the documents add real quotes.`;
    const figure = [...text.matchAll(NUMBER)].find((match) => !isName(match)) ?? SPELT_FIGURE.exec(text);
    if (figure)
      return `The ${field} states a figure ("${figure[0].trim()}"). Leave figures out: the documents add the checked ones.`;
    return undefined;
  };
}

/** As `proseFault`, but refuses the tool's call. */
export function proseGuard(feedback: Rows | string[]): (field: string, prose: string | undefined) => void {
  const faultOf = proseFault(feedback);
  return (field, prose) => {
    const fault = prose === undefined ? undefined : faultOf(field, prose);
    if (fault) throw new ToolError(fault);
  };
}
