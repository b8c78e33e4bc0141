// The short ways in which a fault is put. Unlike whole clauses, they recur from one writer to the next.
import { HAN, termsOf } from "../language/words";
import { standsWhole } from "./labels";

const DENIAL =
  /\b(can't|cannot|couldn't|(?:unable|not able|impossible|no (?:way|option)) to|won't|do(?:es)?(?:n't| not)|did(?:n't| not)|will not|never|fails? to|not)(?: (?:even|always|really|be|let me|allow me to)){0,3} ((?:log|sign) ?(?:in|up|out)\b|[a-z]{3,20})/g;
const CHINESE_DENIAL = /(\p{sc=Han}{2})[都也]?不[了上到]|(?:无法|不能|没法)(\p{sc=Han}{2})/gu;
const QUALIFIED =
  /\b(?:too (?:many|much|few)|too|wrong|incorrect|missing|lost|broken|damaged|rude|extra|hidden|keeps|daily) [a-z]{3,20}\b|\bno [a-z-]{3,20} (?:support|mode|button|option)\b|(?:太|有点)[慢卡贵咸凉少大小薄厚重淡油辣硬短丑]|[打进收搜找看关连]不[开去到上掉]|(?:自动|反复|重新|强制)\p{sc=Han}{2}/gu;
const FAULT_WORD =
  /\b(?:disappears?|gone|broken|damaged|stuck|blank|delayed|cancell?ed|declined|rude|ugly|expensive)\b|白屏|空白|离线|掉线|超时|丢失|失效|破损|难吃/g;
/** "Not pay" and 就连不上 were cut from something longer. */
const SCRAP = /^not (?!\w+(?:ed|ing|ate|ble|ful)$)|^[就还都也又是直开]/;

/** What a sentence says cannot be done, or does not happen: the verb, and the phrase in its shortest form. */
export function denialsOf(plain: string): { verb: string; phrase: string }[] {
  const english = Array.from(plain.matchAll(DENIAL), ([, denial = "", verb = ""]) => {
    const unable = /^c|able|possible|^no /.test(denial);
    const lead = /(?:[^e]ed|ing)$/.test(verb) ? "not" : unable ? "can't" : denial;
    return { verb, phrase: `${lead} ${verb}` };
  });
  const chinese = Array.from(plain.matchAll(CHINESE_DENIAL), ([whole, before, after]) => ({
    verb: before ?? after ?? "",
    phrase: whole.replace(/[都也]/, ""),
  }));
  return [...english, ...chinese];
}

export function faultsOf(plain: string): string[] {
  const isWhole = (words: string) => termsOf(words).some(({ length }) => length > 1);
  return [
    ...denialsOf(plain).flatMap(({ verb, phrase }) => (isWhole(verb) && !SCRAP.test(phrase) ? phrase : [])),
    ...(plain.match(QUALIFIED) ?? []).filter((phrase) =>
      HAN.test(phrase)
        ? phrase.length < 4 || (standsWhole(phrase, plain) && isWhole(phrase.slice(2)))
        : isWhole(phrase.replace(/.* /, "")),
    ),
    ...(plain.match(FAULT_WORD) ?? []),
  ];
}
