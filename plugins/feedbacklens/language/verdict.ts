import { type Kind, kindSchema, type Sentiment, sentimentSchema } from "../vocabulary";
import { type Chances, likeliest } from "./classifier";
import type { Judgement } from "./judge";
import { isTopical } from "./words";

export interface Verdict {
  kind: Kind;
  sentiment: Sentiment;
  /** Whether it says more than "good" or "bad". */
  specific: boolean;
}

export interface SentenceVerdict extends Verdict {
  /** Whether its kind is a weak guess, or comes from the rest of its row. */
  implied: boolean;
}

export const T = { neutral: 0.4, blame: 1.3, bug: 0.5, request: 0.55, bugSad: 0.4, bugGlad: 0.6, vague: 0.5 };
const LIKELY = 0.5;
/** A rating multiplies the odds of its own side by this: enough to settle a close call, and no more. */
const RATING_ODDS = 2;
const KIND_OF_SENTIMENT = { positive: "praise", negative: "complaint", neutral: "other" } as const;

/** A row's verdict and those of its sentences. `leaning` is 1 for a high rating, -1 for a low one, else 0. */
export function verdictOn(
  judgements: Judgement[],
  leaning: number,
): Verdict & { sentences: SentenceVerdict[] } {
  const chances = judgements.map(({ chances, turns }) => tilted(chances, turns ? 1 : RATING_ODDS ** leaning));
  const sentiment = sentimentOfRow(chances);
  const sentences = judgements.map(({ terms }, at) => inContext(chances[at]!, terms, sentiment));
  return {
    kind: kindOfRow(chances, sentiment),
    sentiment,
    specific: sentences.some(({ specific }) => specific),
    sentences,
  };
}

/** Neutral if every sentence may be. Otherwise the surer sentences count most, and blame more than warmth. */
function sentimentOfRow(sentences: Chances[]): Sentiment {
  if (sentences.every(({ neutral }) => neutral >= T.neutral)) return "neutral";
  const balance = sentences.reduce(
    (sum, { positive, negative }) => sum + positive ** 2 - T.blame * negative ** 2,
    0,
  );
  return balance > 0 ? "positive" : "negative";
}

/** What a row asks of its reader comes first, however much praise surrounds it. */
function kindOfRow(sentences: Chances[], sentiment: Sentiment): Kind {
  const most = (kind: Kind) => Math.max(0, ...sentences.map((chances) => chances[kind]));
  if (most("bug") >= (sentiment === "negative" ? T.bugSad : T.bugGlad)) return "bug";
  if (most("request") >= T.request) return "request";
  if (sentences.some(({ complaint, specific }) => complaint * specific >= LIKELY)) return "complaint";
  if (most("question") >= LIKELY) return "question";
  return KIND_OF_SENTIMENT[sentiment];
}

/** In an unhappy row, what merely tells the story is part of the complaint. */
function inContext(chances: Chances, terms: string[], mood: Sentiment): SentenceVerdict {
  const guess = likeliest(chances, kindSchema.options);
  return {
    kind: guess === "other" && mood === "negative" ? "complaint" : guess,
    sentiment: likeliest(chances, sentimentSchema.options),
    specific: chances.specific >= T.vague && (guess === "bug" || terms.some(isTopical)),
    implied: guess === "other" || chances[guess] < LIKELY,
  };
}

/** With the odds of praise multiplied and those of blame divided. Faults and wishes come with any rating. */
function tilted(chances: Chances, odds: number): Chances {
  if (odds === 1) return chances;
  const { praise, complaint, positive, negative } = chances;
  const result = {
    ...chances,
    praise: praise * odds,
    complaint: complaint / odds,
    positive: positive * odds,
    negative: negative / odds,
  };
  for (const options of [kindSchema.options, sentimentSchema.options]) {
    const total = options.reduce((sum, option) => sum + result[option], 0);
    for (const option of options) result[option] /= total;
  }
  return result;
}
