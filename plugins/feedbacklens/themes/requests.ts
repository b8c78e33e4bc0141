import { plainText, termsOf } from "../language/words";
import type { Sentence } from "./signs";
import { isAbout, type Subject } from "./subjects";

/** What stands before, or after, a thing that someone would like to have. The group is where the thing is named. */
const WANTED = [
  /\b(?:add|adding|set|include|implement|introduce|bring|give us|need|needs|want|would (?:like|love)|'d (?:like|love)|(?:to|could|had|was|were) have|wish (?:\w+ ){1,2}(?:had|was|were)|no|lacks?|lack of|without|missing|where (?:is|are)|support(?: for)?) (?:an? |the |some |any )?(?=(\S+(?: \S+)?))/g,
  /(?<=^| )(?=((?:\S+ )?\S+) (?:(?:is|are) (?:still )?missing|would be (?:\w+ )?(?:great|nice|good|useful|helpful|welcome)|support\b))/g,
  /(?:增加|添加|加入|加个|出个|推出|支持|没有|缺少)一?个?(?=(\p{sc=Han}{2,5}))/gu,
];

/** Whether it asks for the subject itself, rather than for a change to it. */
export function asksFor(sentence: Sentence, subject: Subject): boolean {
  if (!isAbout(subject, sentence)) return false;
  const plain = plainText(sentence.text);
  return WANTED.some((pattern) =>
    Array.from(plain.matchAll(pattern)).some(([, text = ""]) =>
      isAbout(subject, { text, terms: termsOf(text) }),
    ),
  );
}
