// How a token budget is shared out. A question is paid for by its size before it is asked, and for any more
// that its reply took, such as reasoning, after. Replies are journaled, so a run that starts again reckons alike.
import { estimateTokens } from "@/server/runtime/contract";
import type { Text } from "./prompts";

export const CALLS_AT_ONCE = 4;
export const WORDED_ITEMS = 10;
/** A question on one item, and its answer. */
export const WORDING_TOKENS = 800;
/** Enough to ask about each item twice. */
export const WORDING_RESERVE = 2 * WORDED_ITEMS * WORDING_TOKENS;
/** One theme in an answer, and in the list that goes with each batch. */
export const THEME_TOKENS = 50;
/** The answer for one row. */
export const LABEL_TOKENS = 28;

export const SAMPLE_TOKENS = 5_000;
export const BATCH_TOKENS = 3_000;
export const BATCH_ROWS = 50;

export const textTokens = (text: Text) => estimateTokens(JSON.stringify(text));

/** How many samples of `SAMPLE_TOKENS` are read for themes. */
export const samplesFor = (budget: number) => Math.min(12, Math.max(1, Math.floor(budget / 40_000)));

export const mostThemesFor = (texts: number) => Math.min(60, Math.max(8, Math.round(1.5 * Math.sqrt(texts))));

/** The texts from `start` on that fit in one question; one at least. */
export function takeBatch(texts: Text[], start: number, tokens: number, rows = texts.length): Text[] {
  const batch: Text[] = [];
  let size = 0;
  for (const text of texts.slice(start, start + rows)) {
    size += textTokens(text);
    if (size > tokens && batch.length > 0) break;
    batch.push(text);
  }
  return batch;
}

export class Budget {
  constructor(private left: number) {}

  /** False, and nothing is spent, if there is too little. */
  spend(tokens: number): boolean {
    if (tokens > this.left) return false;
    this.left -= tokens;
    return true;
  }

  /** Takes what a reply `used` beyond what was `paid` for it. */
  settle(paid: number, used: number): void {
    this.left = Math.max(0, this.left - Math.max(0, used - paid));
  }

  get remaining(): number {
    return this.left;
  }
}
