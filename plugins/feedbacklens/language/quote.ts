import type { Quote } from "../draft";
import type { Rows } from "../rows/rows";
import type { Grave } from "../vocabulary";
import { findGrave } from "./grave";
import { judgeSentence } from "./judge";
import { type Passage, passagesOf, quoteOf } from "./passages";
import { isTopical, plainText, termsOf } from "./words";

/** A row's most telling sentence, or the one that makes a grave report. Null if none is free of personal data. */
export function quoteFrom(rows: Rows, index: number, about?: Grave): Quote | null {
  const meritOf = ({ text }: Passage) => {
    const plain = plainText(text);
    const detail = Math.min(termsOf(plain).filter(isTopical).length, 5);
    return (about && findGrave(text) === about ? 100 : 0) + detail + (judgeSentence(plain).cued ? 3 : 0);
  };
  const [best] = passagesOf(rows, index)
    .filter(({ quotable }) => quotable)
    .map((passage) => ({ passage, merit: meritOf(passage) }))
    .sort((a, b) => b.merit - a.merit);
  return best ? quoteOf(best.passage) : null;
}
