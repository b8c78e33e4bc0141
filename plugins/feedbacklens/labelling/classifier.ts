import { ownWordsOf } from "../language";
import { leaningOf, RATING_ODDS } from "../language/verdict";
import { themeNumberOf } from "../rows/labels";
import type { Rows } from "../rows/rows";
import { kindSchema, PROBLEM_KINDS, type Role, sentimentSchema } from "../vocabulary";
import { featuresOf } from "./features";
import type { Lesson, LessonLabel } from "./lesson";
import { type LinearModel, scorerOf, train } from "./linear-model";
import { sampleRows } from "./sample";

// The outputs, in order: the kinds, the sentiments, "vague", then the themes.
const KINDS = kindSchema.options;
const SENTIMENTS = sentimentSchema.options;
const VAGUE = KINDS.length + SENTIMENTS.length;
const FIRST_THEME = VAGUE + 1;

/** The rating is no feature, since it would learn that five stars mean praise. It tilts these, to settle a close call. */
const SIDES = [
  [KINDS.indexOf("praise"), 1],
  [KINDS.indexOf("complaint"), -1],
  [KINDS.length + SENTIMENTS.indexOf("positive"), 1],
  [KINDS.length + SENTIMENTS.indexOf("negative"), -1],
] as const;

const CALIBRATION_ROWS = 30_000;
/** About 2%. No theme is filled up with rows that are less likely than this to belong to it. */
const LEAST_LOGIT = -4;

/** Labels a row from its words, as the lesson labelled others, in a few dozen microseconds. */
export interface Classifier {
  model: LinearModel;
  themes: { number: number; role: Role }[];
  /** From `VAGUE` on, the log-odds at which each output counts as true. */
  thresholds: number[];
}

/**
 * The lesson is a random sample, so its shares are fair estimates of the file's. Each threshold is set to
 * give the same share of the other rows; a plain "more likely than not" would shrink the subtler themes.
 */
export function learn(rows: Rows, { draft, labels }: Lesson, unlabelled: Uint32Array): Classifier {
  const themes = draft.themes.map(({ id, role }) => ({ number: themeNumberOf(id), role }));
  const examples = [...labels]
    .filter(([, { aside }]) => aside !== "failed")
    .map(([index, label]) => ({
      features: Uint32Array.from(featuresOf(ownWordsOf(rows, index))),
      truths: [
        KINDS.indexOf(label.kind),
        KINDS.length + SENTIMENTS.indexOf(label.sentiment),
        ...(label.aside === "vague" ? [VAGUE] : []),
        ...label.themes.map((number) => FIRST_THEME + themes.findIndex((theme) => theme.number === number)),
      ],
    }));
  const model = train(examples, FIRST_THEME + themes.length);

  const score = scorerOf(model);
  const others = sampleRows(rows, unlabelled, { budget: 1, maxRows: CALIBRATION_ROWS, cost: () => 0 });
  const scores = others.map((index) => score(featuresOf(ownWordsOf(rows, index))));
  const thresholds = Array.from({ length: model.outputs - VAGUE }, (_, at) => {
    const output = VAGUE + at;
    const share = examples.filter(({ truths }) => truths.includes(output)).length / examples.length;
    const ascending = Float32Array.from(scores, (logits) => logits[output] ?? 0).sort();
    // With too few rows to tell a share from, "more likely than not" is all there is to go by.
    if (share * scores.length < 1) return 0;
    return Math.max(LEAST_LOGIT, ascending[scores.length - Math.round(share * scores.length)] ?? 0);
  });
  return { model, themes, thresholds };
}

export function labellerOf({ model, themes, thresholds }: Classifier, rows: Rows) {
  const score = scorerOf(model);
  return (index: number, text: string): LessonLabel => {
    const logits = score(featuresOf(text));
    const tilt = leaningOf(rows, index) * Math.log(RATING_ODDS);
    for (const [output, side] of SIDES) logits[output] = (logits[output] ?? 0) + side * tilt;
    const margin = (output: number) => (logits[output] ?? 0) - (thresholds[output - VAGUE] ?? 0);
    const best = <Word>(words: readonly Word[], first: number, among: readonly Word[] = words) =>
      among.reduce((a, b) =>
        (logits[first + words.indexOf(b)] ?? 0) > (logits[first + words.indexOf(a)] ?? 0) ? b : a,
      );

    const found = themes
      .flatMap((theme, at) =>
        margin(FIRST_THEME + at) >= 0 ? { ...theme, logit: logits[FIRST_THEME + at] ?? 0 } : [],
      )
      .sort((a, b) => b.logit - a.logit);
    const isProblem = found.some(({ role }) => role === "problem");
    // The call is close if a theme was only just given or withheld.
    const closest = Math.min(...themes.map((_, at) => Math.abs(margin(FIRST_THEME + at))));
    return {
      doubt: 1 / (1 + Math.exp(closest)),
      kind: best(KINDS, 0, isProblem ? PROBLEM_KINDS : KINDS),
      sentiment: best(SENTIMENTS, KINDS.length),
      themes: found.map(({ number }) => number),
      aside: found.length === 0 && margin(VAGUE) >= 0 ? "vague" : null,
    };
  };
}
