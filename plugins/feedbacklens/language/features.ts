import { CUES, type Cue, either, IDIOMS, RELIEF } from "./cues";
import { NEGATIONS } from "./lexicon";
import { toneOf } from "./tone";
import { HAN, isTopical, respell, splitWords } from "./words";

/** What the rules see in a sentence, by name. Its words are there too, each after a `=`. */
export type Features = Map<string, number>;

/** The cues that seldom mean anything but that something is wrong or wanted. */
export const PROBLEM_CUES = ["fault", "failure", "wish", "grievance", "wear"];

/** Kept below a cue's 1, so that fitting leans on a single word less than on a rule. */
const WORD_VALUE = 0.25;
const GIBBERISH = /[b-df-hj-np-tv-xz]{5}|\b[b-df-hj-np-tv-xz]{4}\b/;
const CHINESE_DENIAL = /没|不(?![错过少管])/;
const everywhere = ({ english, chinese }: Cue) => new RegExp(either(english, chinese), "g");
const ALL_RELIEF = everywhere(RELIEF);
const ALL_IDIOMS = everywhere(IDIOMS);
const NAMED_CUES: [string, Cue][] = Object.entries(CUES);

export function featuresOf(plain: string, terms: string[]): Features {
  const isChinese = HAN.test(plain);
  const unrelieved = plain.replace(ALL_RELIEF, " ");
  const text = unrelieved.replace(ALL_IDIOMS, " ");
  const features: Features = new Map([["bias", 1]]);
  const note = (name: string, value: number | boolean) => value && features.set(name, Number(value));
  for (const [name, { english, chinese }] of NAMED_CUES) {
    note(name, english.test(text) || (isChinese && chinese.test(text)));
  }
  if (features.has("failure") && features.has("wish") && wishesForIt(text, features))
    features.delete("failure");
  const clauses = text.split(/[,.;!?]/).map(splitWords);
  const words = clauses.flat();
  const { warmth, blame, reasoned } = toneOf(text, clauses);
  const topics = new Set(terms.filter(isTopical)).size;
  note("relief", unrelieved !== plain);
  // Beside these, kind words praise nothing: "drains fast", "used to be great".
  const hollow = features.has("wear") || features.has("elsewhere");
  if (hollow) features.delete("approval");
  note("reasoned", reasoned && !hollow);
  note("warmth", hollow ? 0 : Math.sqrt(warmth / 3));
  // In a wish, a harsh word may only name its subject: "add an alert for failures".
  note(features.has("wish") ? "blameInWish" : "blame", Math.sqrt(blame / 3));
  note("denial", isChinese ? CHINESE_DENIAL.test(text) : words.some((word) => NEGATIONS.has(word)));
  note("questionMark", text.includes("?"));
  note("gibberish", words.length <= 3 && GIBBERISH.test(text));
  note("noTopic", topics === 0);
  note("topics", Math.log2(1 + Math.min(topics, 7)) / 2);
  for (const word of words) {
    for (const unit of HAN.test(word) ? word : [respell(word)]) note(`=${unit}`, WORD_VALUE);
  }
  return features;
}

/** Whether what cannot be done is the thing wished for: the wish comes first, or asks for an addition. */
function wishesForIt(text: string, features: Features): boolean {
  const start = ({ english, chinese }: Cue) => Math.max(text.search(english), text.search(chinese));
  return !features.has("repair") && (features.has("offering") || start(CUES.wish) < start(CUES.failure));
}
