import { type Kind, kindSchema, PROBLEM_KINDS, type Sentiment, sentimentSchema } from "../vocabulary";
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

export const T = { sure: 0.5, neutral: 0.5, blame: 1.3, bug: 0.5, request: 0.5, context: 1 };
/** A rating multiplies the odds of its own side by this: enough to settle a close call, and no more. */
const RATING_ODDS = 2;
const KIND_OF_SENTIMENT = { positive: "praise", negative: "complaint", neutral: "other" } as const;

/** A row's verdict and those of its sentences. `leaning` is 1 for a high rating, -1 for a low one, else 0. */
export function verdictOn(
  judgements: Judgement[],
  leaning: number,
): Verdict & { sentences: SentenceVerdict[] } {
  const sentiment = sentimentOfRow(judgements, leaning);
  const sentences = judgements.map((judgement) => inContext(judgement, sentiment, leaning));
  const telling = sentences.filter(({ specific, implied }) => specific && !implied);
  const problem = PROBLEM_KINDS.find((kind) => telling.some((sentence) => sentence.kind === kind));
  const plain =
    sentiment === "neutral"
      ? PROBLEM_KINDS.find((kind) => sentences.some((one) => one.kind === kind))
      : undefined;
  return {
    kind: problem ?? plain ?? KIND_OF_SENTIMENT[sentiment],
    sentiment,
    specific: sentences.some(({ specific }) => specific),
    sentences,
  };
}

function sentimentOfRow(judgements: Judgement[], leaning: number): Sentiment {
  let [warmth, blame, calm] = [0, 0, 1];
  for (const { chances } of judgements) {
    warmth += chances.positive ** 2;
    blame += chances.negative ** 2;
    calm = Math.min(calm, chances.neutral);
  }
  if (calm >= T.neutral) return "neutral";
  return warmth * RATING_ODDS ** leaning > blame * T.blame ? "positive" : "negative";
}

/** A sentence that could go either way goes the way of its row. */
function inContext(
  { chances: alone, terms, turns }: Judgement,
  mood: Sentiment,
  leaning: number,
): SentenceVerdict {
  const chances = turns ? alone : tilted(alone, RATING_ODDS ** leaning);
  const guess = likeliest(chances, kindSchema.options);
  const implied =
    guess === "other" ||
    chances[guess] < (guess === "bug" ? T.bug : guess === "request" ? T.request : T.sure);
  return {
    kind: guess === "other" && mood === "negative" ? "complaint" : guess,
    sentiment: likeliest(chances, sentimentSchema.options),
    specific: chances.specific >= 0.5 && (guess === "bug" || terms.some(isTopical)),
    implied,
  };
}

/** With the odds of praise multiplied, and those of a complaint divided. Faults and wishes come with any rating. */
function tilted(chances: Chances, odds: number): Chances {
  const { praise, complaint, positive, negative } = chances;
  const total = 1 + praise * (odds - 1) + complaint * (1 / odds - 1);
  const kinds = Object.fromEntries(kindSchema.options.map((kind) => [kind, chances[kind] / total]));
  return {
    ...chances,
    ...kinds,
    praise: (praise * odds) / total,
    complaint: complaint / odds / total,
    positive: positive * odds,
    negative: negative / odds,
  };
}
