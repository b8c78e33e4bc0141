import type { Embeddings } from "../embedding/embedder";
import { type Kind, kindSchema } from "../vocabulary";
import { type Chances, classify, likeliest, weightsSchema } from "./classifier";
import { featuresOf, PROBLEM_CUES } from "./features";
import english from "./weights/english.json";
import multilingual from "./weights/multilingual.json";
import rules from "./weights/rules.json";
import { plainText, termsOf } from "./words";

const RULES_ALONE = weightsSchema.parse(rules);
const WITH_EMBEDDER = [english, multilingual].map((weights) => weightsSchema.parse(weights));

const OTHER_SIGNS = ["lack", "repair", "trouble", "asking", "denial", "warmth", "blame"];

/** What one sentence does, apart from its row. */
export interface Judgement {
  chances: Chances;
  terms: string[];
  /** Whether it opens with "but" or the like. */
  turns: boolean;
  /** Whether a word of it says that something is wrong or wanted. */
  cued: boolean;
  /** Whether no rule sees anything in it, as in a language that they do not know. */
  bare: boolean;
}

/**
 * Judges each sentence with the help of its vector, if weights were fitted to that embedder, and otherwise
 * by the rules alone. What `unspecific` matches is no topic.
 */
export function judgeAll(
  sentences: string[],
  unspecific: RegExp,
  meanings: (Embeddings & { embedder: string }) | null,
): Judgement[] {
  const { embedder, dimensions = 0, data = new Float32Array() } = meanings ?? {};
  const weights =
    WITH_EMBEDDER.find((fitted) => fitted.embedder === embedder && fitted.dimensions.length === dimensions) ??
    RULES_ALONE;
  return sentences.map((sentence, slot) => {
    const plain = plainText(sentence);
    const terms = termsOf(plain.replace(unspecific, " "));
    const features = featuresOf(plain, terms);
    const vector = data.subarray(slot * dimensions, (slot + 1) * dimensions);
    const cued = PROBLEM_CUES.some((cue) => features.has(cue));
    const bare = !cued && !OTHER_SIGNS.some((sign) => features.has(sign));
    return { chances: classify(weights, features, vector), terms, turns: features.has("turn"), cued, bare };
  });
}

export function judgeByRules(sentence: string): Chances {
  const plain = plainText(sentence);
  return classify(RULES_ALONE, featuresOf(plain, termsOf(plain)), []);
}

/** What a sentence does, by the rules alone. `cued` is whether it plainly reports, asks or complains. */
export function judgeSentence(plain: string): { kind: Kind; cued: boolean; warm: boolean; valence: number } {
  const chances = judgeByRules(plain);
  const kind = likeliest(chances, kindSchema.options);
  return {
    kind,
    cued: kind !== "praise" && kind !== "other" && chances[kind] >= 0.5 && chances.specific >= 0.5,
    warm: chances.positive >= 0.5,
    valence: chances.positive - chances.negative,
  };
}

export function statesAnOpinion(text: string): boolean {
  const plain = plainText(text);
  const features = featuresOf(plain, []);
  const opines = [...PROBLEM_CUES, "asking", "questionMark", "warmth", "blame"];
  return (
    /[.!。！]$/.test(text) ||
    (opines.some((name) => features.has(name)) && !/^(?:complaint|suggestion|建议)s?$/.test(plain))
  );
}
