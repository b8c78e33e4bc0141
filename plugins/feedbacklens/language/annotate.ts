import { type Kind, PROBLEM_KINDS, type Sentiment } from "../documents";
import type { Feedback, FeedbackRow } from "../reading/feedback";
import { findBoilerplate, findProductNames } from "./boilerplate";
import { findPersonalData } from "./excerpts";
import { type Judgement, judgeSentence, sentimentOf } from "./judge";
import { cut, type Span, splitSentences } from "./sentences";
import { HAN, isTopical, plainText, termsOf } from "./words";

/** One sentence of a row: what themes are made of, and what is quoted. */
export interface Statement {
  /** `Q12-3` is the third sentence of row 12. It is also the id of that sentence as evidence. */
  id: string;
  row: number;
  column: string;
  start: number;
  text: string;
  terms: string[];
  kind: Kind;
  /** Whether only its tone or its row makes it a complaint, or only its row makes it praise. */
  implied: boolean;
  /** Whether it says more than a verdict. */
  specific: boolean;
  quotable: boolean;
}

export interface AnnotatedRow extends FeedbackRow {
  statements: Statement[];
  kind: Kind;
  sentiment: Sentiment;
  specific: boolean;
}

export interface Corpus extends Feedback {
  rows: AnnotatedRow[];
  boilerplate: string[];
  language: "en" | "zh";
}

export function annotate(feedback: Feedback): Corpus {
  const cells = feedback.rows.flatMap((row) => row.cells.map(({ text }) => text));
  const boilerplate = findBoilerplate(cells);
  const ignored = { boilerplate: anyOf(boilerplate), productNames: anyOf(findProductNames(cells), "\\b") };
  const scale = feedback.source.ratingColumn?.scale ?? 5;
  const rows = feedback.rows.map((row) => annotateRow(row, ignored, leaningOf(row.rating, scale)));
  const written = rows.filter(({ text }) => text !== "");
  const chinese = written.filter(
    ({ text }) => HAN.test(text) && !/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text),
  );
  return { ...feedback, rows, boilerplate, language: chinese.length > written.length / 2 ? "zh" : "en" };
}

function anyOf(phrases: string[], boundary = ""): RegExp {
  const escaped = phrases.map(
    (phrase) => boundary + phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + boundary,
  );
  return new RegExp(escaped.join("|") || "(?!)", "g");
}

/** 1 for a high rating, -1 for a low one. */
function leaningOf(rating: number | null, scale: number): number {
  if (rating === null) return 0;
  return rating / scale >= 0.8 ? 1 : rating / scale <= 0.5 ? -1 : 0;
}

function annotateRow(
  row: FeedbackRow,
  ignored: Record<"boilerplate" | "productNames", RegExp>,
  leaning: number,
): AnnotatedRow {
  const sentences = (row.unreadable ? [] : row.cells).flatMap(({ column, text }) => {
    // Looked for in the whole cell, since a sentence may end in the middle of an address.
    const personal = findPersonalData(text);
    const isQuotable = (span: Span) =>
      !personal.some(({ start, end }) => start < span.start + span.text.length && end > span.start);
    return cut({ start: 0, text }, ignored.boilerplate)
      .flatMap(splitSentences)
      .map((span) => ({ column, ...span, quotable: isQuotable(span) }));
  });
  const judged = sentences.map((sentence) => {
    const plain = plainText(sentence.text);
    return { ...sentence, ...judgeSentence(plain), terms: termsOf(plain.replace(ignored.productNames, " ")) };
  });
  const valence = judged.reduce((sum, sentence) => sum + sentence.valence, 0);
  const mood = Math.abs(valence) <= 2 && leaning !== 0 ? valence + 2.5 * leaning : valence;
  const statements = judged.map(({ column, start, text, terms, quotable, ...judgement }, index) => {
    const kind = kindInContext(judgement, text, mood, leaning);
    const specific = kind === "bug" || terms.some(isTopical);
    return {
      id: `Q${row.row}-${index + 1}`,
      row: row.row,
      column,
      start,
      text,
      terms,
      kind,
      implied: kind === "praise" ? !judgement.warm : !judgement.cued,
      specific,
      quotable,
    };
  });
  const specific = statements.filter((statement) => statement.specific);
  const kind = PROBLEM_KINDS.find((problem) => specific.some((statement) => statement.kind === problem));
  const verdict = statements.length === 0 ? "other" : mood > 0 ? "praise" : mood < 0 ? "complaint" : "other";
  const sentiment = statements.length === 0 ? "neutral" : sentimentOf(mood);
  return { ...row, statements, kind: kind ?? verdict, sentiment, specific: specific.length > 0 };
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
