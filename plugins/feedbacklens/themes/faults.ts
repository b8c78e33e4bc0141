// The ways in which any product goes wrong. Each is said in many words, so it has a wording of its own.
import { HAN, plainText } from "../language/words";
import { type AspectName, type Words, words } from "./aspects";
import { lowerFirst } from "./clauses";
import { type Sentence, signsOf } from "./signs";

export interface Fault {
  /** A sentence must be about this, if it is given, */
  aspect?: AspectName;
  /** and match this, if it is given: "let me set a limit" does not say that limits are tight. */
  claim?: Partial<Record<keyof Words, RegExp>>;
  /** As one symptom of something else: "Search: slow". */
  symptom?: Words;
  /** As the title of a problem whose rows agree on no more than that. */
  title?: Words;
  /** If it deserves a theme apart from the rest of its subject, be that a word or one of these aspects. */
  apart?: { title: Record<keyof Words, (subject: string) => string>; ofAspects: AspectName[] };
}

const without = (pattern: RegExp) => new RegExp(`^(?!.*(?:${pattern.source}))`, "s");

export const FAULTS: Fault[] = [
  {
    aspect: "Pricing",
    claim: {
      en: words(
        /overpriced|pricey|expensive|costly|cheaper|afford\w*|too (?:much|high)|(?:went|gone|going) up|price (?:increase|rise)|doubled|hikes?|steep|not worth/,
      ),
      zh: /贵(?!公?司)|涨价|价格?[太有偏]点?高|不(?:划算|实惠|便宜)/,
    },
    symptom: { en: "costs too much", zh: "价格高" },
    title: { en: "Costs too much", zh: "价格太高" },
  },
  {
    aspect: "Pricing",
    claim: {
      en: words(
        /paywall\w*|(?:not|be|it|longer|was) free|free (?:version|users?|plan|tier)|(?:to|must) (?:pay|subscribe|buy)|pay (?:for|to)/,
      ),
      zh: /[收付]费/,
    },
    symptom: { en: "must be paid for", zh: "要收费" },
    title: { en: "Too little is free", zh: "收费项目太多" },
  },
  {
    aspect: "Limits",
    claim: {
      en: without(
        /\b(?:set|add|like|want|need|option to|able to|way to) (?:an? (?:\w+ )?)?(?:limit|restrict)/,
      ),
      zh: without(/(?:设置|设定|添加|增加).{0,4}(?:限制|上限|限额)/),
    },
    symptom: { en: "usage limits", zh: "有限制" },
    title: { en: "Limits are too tight", zh: "限制太多" },
  },
  { aspect: "Slowness", symptom: { en: "slow", zh: "慢" }, title: { en: "Too slow", zh: "速度太慢" } },
  {
    aspect: "Stability",
    symptom: { en: "crashes", zh: "闪退卡死" },
    title: { en: "Crashes or freezes", zh: "闪退或卡死" },
  },
  {
    aspect: "Errors",
    symptom: { en: "errors", zh: "报错" },
    title: { en: "Errors keep appearing", zh: "经常报错" },
  },
  {
    aspect: "Accuracy",
    symptom: { en: "inaccurate", zh: "不准确" },
    title: { en: "Wrong or inaccurate information", zh: "信息不准确" },
  },
  {
    aspect: "Login",
    claim: { en: without(/(?:n't|not|to|the|a|^) ?(?:log|sign)[ -]?out/), zh: without(/退出登/) },
    title: { en: "Trouble logging in or signing up", zh: "登录或注册困难" },
  },
  {
    aspect: "Connection",
    symptom: { en: "won't connect", zh: "连不上" },
    title: { en: "Connection fails or drops", zh: "连不上或掉线" },
  },
  {
    aspect: "Offline use",
    symptom: { en: "needs a connection", zh: "不能离线使用" },
    title: { en: "Can't be used offline", zh: "不能离线使用" },
  },
  { aspect: "Ads", symptom: { en: "ads", zh: "广告" }, title: { en: "Unwanted ads", zh: "广告太多" } },
  {
    claim: {
      en: words(
        /disappear\w*|vanish\w*|(?:is|are|was|were|all) gone|lost|los(?:es|ing)|wiped|erased|(?:was|were|gets?|got) deleted/,
      ),
      zh: /丢失|丢了|消失|不见了/,
    },
    symptom: { en: "lost", zh: "丢失" },
    apart: {
      title: { en: (subject) => `Lost ${lowerFirst(subject)}`, zh: (subject) => `${subject}丢失` },
      ofAspects: [],
    },
  },
  {
    claim: {
      en: words(
        /get rid of|\w*blockers?|ad[ -]?block\w*|(?:can't|cannot|can not|to|me) (?:(?:turn|switch) (?:\w+ )?off|disable|opt out|block)/,
      ),
      zh: /关不掉|关不了|(?:无法|不能)关闭/,
    },
    symptom: { en: "can't turn off", zh: "关不掉" },
    apart: {
      title: {
        en: (subject) => `No way to turn off ${lowerFirst(subject)}`,
        zh: (subject) => `${subject}关不掉`,
      },
      ofAspects: ["Ads", "Notifications"],
    },
  },
];

export function claims(sentence: Sentence, { aspect, claim }: Fault): boolean {
  if (aspect && !signsOf(sentence).all.has(aspect)) return false;
  const plain = plainText(sentence.text);
  return claim?.[HAN.test(plain) ? "zh" : "en"]?.test(plain) ?? true;
}
