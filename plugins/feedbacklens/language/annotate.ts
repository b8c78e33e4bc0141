import { dateOf } from "../days";
import type { Embedder, Embeddings } from "../embedding/embedder";
import { known, type Rows } from "../rows/rows";
import { type Kind, PROBLEM_KINDS, type Sentiment } from "../vocabulary";
import { anyOf, boilerplateOf, findProductNames } from "./boilerplate";
import { type Judgement, judgeSentence, sentimentOf } from "./judge";
import { type Passage, passagesOf } from "./passages";
import { isTopical, languageOf, plainText, readableText, termsOf } from "./words";

export { quoteOf } from "./passages";

/** A sentence and what it does: what themes are made of, and what is quoted. */
export interface Statement extends Passage {
  /** `Q12-3` is the third sentence of row 12. */
  id: string;
  /** Of its row, in `Rows`. */
  index: number;
  /** Its vector's place in the corpus's `embeddings`. Statements that read the same share one. */
  slot: number;
  terms: string[];
  kind: Kind;
  sentiment: Sentiment;
  /** Whether its kind is a weak guess, or comes from the rest of its row. */
  implied: boolean;
  /** Whether it says more than a verdict. */
  specific: boolean;
}

export interface AnnotatedRow {
  index: number;
  /** As a spreadsheet shows it. */
  row: number;
  /** `2025-07-31`. */
  date: string | null;
  /** None if the row holds only boilerplate. */
  statements: Statement[];
  kind: Kind;
  sentiment: Sentiment;
  specific: boolean;
}

export interface Corpus {
  /** In the order of the indexes that were asked for. */
  rows: AnnotatedRow[];
  /** What was embedded, or would have been, at each slot. */
  sentences: string[];
  embeddings: Embeddings | null;
  boilerplate: string[];
  language: "en" | "zh";
}

export async function annotate(
  rows: Rows,
  indexes: Iterable<number>,
  embedder: Embedder | null,
): Promise<Corpus> {
  const slots = new Map<string, number>();
  const slotOf = ({ text }: Passage) => {
    const sentence = readableText(text);
    if (!slots.has(sentence)) slots.set(sentence, slots.size);
    return slots.get(sentence) ?? 0;
  };
  const read = Array.from(indexes, (index) => ({
    index,
    passages: passagesOf(rows, index).map((passage) => ({ ...passage, slot: slotOf(passage) })),
  }));
  const sentences = [...slots.keys()];
  const embeddings = embedder && (await embedder.embed(sentences));
  const productNames = anyOf(findProductNames(sentences), "\\b");
  const judged = sentences.map(plainText).map((plain) => ({
    ...judgeSentence(plain),
    terms: termsOf(plain.replace(productNames, " ")),
  }));
  const scale = rows.source.ratingColumn?.scale ?? 5;
  const annotated = read.map(({ index, passages }): AnnotatedRow => {
    const leaning = leaningOf(known(rows.rating, index), scale);
    const day = known(rows.day, index);
    const valence = passages.reduce((sum, { slot }) => sum + (judged[slot]?.valence ?? 0), 0);
    const mood = Math.abs(valence) <= 2 && leaning !== 0 ? valence + 2.5 * leaning : valence;
    const statements = passages.flatMap((passage, at): Statement[] => {
      const judgement = judged[passage.slot];
      if (!judgement) return [];
      const { terms } = judgement;
      const kind = kindInContext(judgement, passage.text, mood, leaning);
      return [
        {
          ...passage,
          id: `Q${passage.row}-${at + 1}`,
          index,
          terms,
          kind,
          sentiment: sentimentOf(judgement.valence),
          implied: kind === "praise" ? !judgement.warm : !judgement.cued,
          specific: kind === "bug" || terms.some(isTopical),
        },
      ];
    });
    const specific = statements.filter((statement) => statement.specific);
    const kind = PROBLEM_KINDS.find((problem) => specific.some((statement) => statement.kind === problem));
    const sentiment = statements.length === 0 ? "neutral" : sentimentOf(mood);
    return {
      index,
      row: rows.number[index] ?? 0,
      date: day === null ? null : dateOf(day),
      statements,
      kind: kind ?? ({ positive: "praise", negative: "complaint", neutral: "other" } as const)[sentiment],
      sentiment,
      specific: specific.length > 0,
    };
  });
  const language = languageOf(read.map(({ passages }) => passages.map(({ text }) => text).join(" ")));
  return { rows: annotated, sentences, embeddings, boilerplate: boilerplateOf(rows).phrases, language };
}

/** 1 for a high rating, -1 for a low one. */
function leaningOf(rating: number | null, scale: number): number {
  if (rating === null) return 0;
  return rating / scale >= 0.8 ? 1 : rating / scale <= 0.5 ? -1 : 0;
}

/** A sentence that could go either way goes the way of its row. */
function kindInContext({ kind, cued, warm }: Judgement, text: string, mood: number, leaning: number): Kind {
  const turns = /^(?:but|however|except|但|不过|可是|只是)/i.test(text);
  const content = leaning > 0 && !turns;
  if (kind === "other") return mood < 0 && !content ? "complaint" : mood > 0 && !turns ? "praise" : "other";
  if (kind === "praise") return leaning < 0 || (mood < 0 && leaning === 0) ? "other" : "praise";
  if (content && warm && kind !== "request") return "praise";
  return content && !cued ? "other" : kind;
}

export function rowOfStatement(id: string): number {
  return Number.parseInt(id.slice(1), 10);
}
