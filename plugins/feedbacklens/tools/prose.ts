import { ToolError } from "@/server/runtime/contract";
import { findPersonalData } from "../language/excerpts";
import { FUNCTION_WORDS } from "../language/lexicon";

const QUOTED =
  /["“„«「『]([^"“”„«»「」『』]+)["”“»」』]|(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|['’](?=\p{L})){2,200})['’](?![\p{L}\p{N}])/gu;
const NUMBER = /([a-z]*)[ -]?\p{N}+(?:[.,]\p{N}+)*/gu;
const SPELT_FIGURE =
  /\b(?:per ?cent|(?:half|a third|a quarter|thirds|quarters) of|dozens|hundreds?|thousands?|millions?|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen) (?:in|out of|(?:\w+ )?(?:users|customers|people|reviews|reviewers|rows|reports|respondents|tickets|complaints)))\b|%|[百十三四五]分之|[两二三四五六七八九]成|一半|过半|[两二三四五六七八九十百千万数]+[多余]?(?:条|位|名|个用户)/u;

const plain = (text: string) =>
  text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

/**
 * Returns a guard for a model's words. Code states every figure, so prose may hold a number only as
 * part of a name that the feedback uses ("iOS 17"), and quotation marks only around the feedback's words.
 */
export function proseGuard(texts: string[]): (field: string, prose: string | undefined) => void {
  let feedback: string | undefined;
  const occurs = (phrase: string) => {
    feedback ??= `${texts.map(plain).join("\n")}\n`;
    for (let at = feedback.indexOf(phrase); at !== -1; at = feedback.indexOf(phrase, at + 1)) {
      if (!/\d/.test(feedback[at + phrase.length] ?? "")) return true;
    }
    return false;
  };
  return (field, prose) => {
    if (prose === undefined) return;
    const text = plain(prose);
    if (findPersonalData(prose).length > 0)
      throw new ToolError(`The ${field} holds an email address or a long number. Leave it out.`);
    const invented = [...text.matchAll(QUOTED)]
      .map((match) => (match[1] ?? match[2] ?? "").replace(/[.,!?。，]$/, ""))
      .find((words) => !occurs(words));
    if (invented !== undefined) {
      throw new ToolError(
        `The ${field} quotes "${invented}", which no row says. Drop the quotation marks, and cite quotes by their ids.`,
      );
    }
    const isName = ([phrase, word = ""]: RegExpMatchArray) =>
      word !== "" && !FUNCTION_WORDS.has(word) && occurs(phrase);
    const figure = [...text.matchAll(NUMBER)].find((match) => !isName(match)) ?? SPELT_FIGURE.exec(text);
    if (figure) {
      throw new ToolError(
        `The ${field} states a figure ("${figure[0].trim()}"). Leave figures out: the documents add the checked ones.`,
      );
    }
  };
}
