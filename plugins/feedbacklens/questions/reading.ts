// The parts of a question that narrow it, each with what the words around it do to it.
import {
  ATTACHED,
  BOUNDS,
  type Bound,
  COLUMN_NAME,
  COLUMN_NAME_AFTER,
  COMPARES,
  HEDGE,
  JOINTS,
  type Joint,
  NEGATION,
  NEGATION_AFTER,
  NO_BOUND,
  ROUGHLY,
  ROUGHLY_AFTER,
} from "./cues";
import type { Span } from "./spans";

export type Scale = "rating" | "version" | "period";

export type Condition =
  /** `version` is as the question wrote it. */
  | { field: Scale; span: Span; version?: string }
  /** With `others`, every value of the column but these. */
  | { field: "segment"; column: string; name: string; values: string[]; others?: boolean }
  /** No column tells it. The words that say which `people` are meant can still be searched for. */
  | { field: "untold"; people?: boolean };

export interface Part {
  condition: Condition;
  start: number;
  end: number;
  not: boolean;
  bound?: Bound;
  /** How it follows the part before. */
  joint: Joint;
  /** The words around it change its sense in a way that no filter can follow. */
  unclear: boolean;
}

/** The text on a match's two sides, in which what has been taken is blanked. */
interface Context {
  text: string;
  before: string;
  after: string;
}

/** Stands for each character that was taken, so that the words on its two sides do not come together. */
const BLANK = "|";
const [OPENS, CLOSES] = ["(?<![a-z\\d]|\\d\\.)", "(?![a-z\\d]|\\.\\d)"];

export const fieldOf = ({ condition }: Part) =>
  condition.field === "segment" ? condition.column : condition.field;

export class Reading {
  private readonly taken: Pick<Part, "condition" | "start" | "end">[] = [];
  /** Words that may name a segment, but were left in the subject. */
  readonly doubted: string[] = [];
  rest: string;

  constructor(readonly question: string) {
    this.rest = question;
  }

  /** Takes out each match that `read` makes a condition of. It need not look for "not" or "before": `parts` does. */
  take(
    pattern: string,
    read: (groups: (string | undefined)[], context: Context) => Condition | undefined,
  ): void {
    for (const match of this.rest.matchAll(new RegExp(`${OPENS}(?:${pattern})${CLOSES}`, "giu"))) {
      const [text, start, end] = [match[0], match.index, match.index + match[0].length];
      const condition = read(match.slice(1), {
        text,
        before: this.rest.slice(0, start),
        after: this.rest.slice(end),
      });
      if (!condition) continue;
      this.taken.push({ condition, start, end });
      this.blank(start, end);
    }
  }

  /** All that was taken, in order, each with the words that bear on it. These are taken out too. */
  parts(): Part[] {
    const parts = this.taken
      .toSorted((a, b) => a.start - b.start)
      .map((taken): Part => ({ ...taken, not: false, joint: "none", unclear: false }));
    for (const part of parts) this.takeBound(part);
    let isSweeping = false;
    for (const [at, part] of parts.entries()) {
      const last = parts[at - 1];
      part.unclear ||= this.takeBefore(part, HEDGE) !== null;
      const negation = this.takeBefore(part, NEGATION);
      part.not = negation !== null;
      const between = last ? this.rest.slice(last.end, part.start) : "";
      const [joint = "none", pattern] = (last && JOINTS.find(([, each]) => each.test(between))) || [];
      const opensRange = last && /\bbetween (?:the )?$/i.test(this.rest.slice(0, last.start));
      part.joint = joint === "and" && opensRange && !/differ|compar/i.test(this.rest) ? "to" : joint;
      // "In March, paying customers…" is no list.
      if (last && between.trim() === "," && "people" in part.condition) part.joint = "none";
      if (negation) isSweeping = negation.groups?.sweeping !== undefined;
      else if (last?.not)
        carry(last, part, between, { isSweeping, again: pattern?.exec(between)?.groups?.again });
      if (!this.takeAfter(part, NEGATION_AFTER)) continue;
      // "德国和美国以外" leaves out the whole list.
      const first = parts.findLastIndex((each, index) => index <= at && !continues(parts[index - 1], each));
      for (const listed of parts.slice(first, at + 1)) listed.not = true;
    }
    for (const [at, part] of parts.entries()) {
      if (part.joint !== "none") this.blank(parts[at - 1]?.end ?? part.start, part.start);
      if ("span" in part.condition) this.takeBefore({ ...part }, COLUMN_NAME);
      this.takeAfter({ ...part }, COLUMN_NAME_AFTER);
    }
    return parts;
  }

  private takeBound(part: Part): void {
    const { condition } = part;
    if (condition.field === "segment" || "people" in condition) return;
    const { field } = condition;
    const isRough = [
      field !== "rating" && this.takeBefore(part, ROUGHLY),
      field === "period" && this.takeAfter(part, ROUGHLY_AFTER),
    ];
    const bounds = BOUNDS.flatMap(([bound, before, after]) =>
      [this.takeBefore(part, before, NO_BOUND[field]), this.takeAfter(part, after, NO_BOUND[field])].flatMap(
        (match) => (match ? { bound, words: match[0] } : []),
      ),
    );
    const [{ bound, words = "" } = {}] = bounds;
    // What came "2.10版本以后" came with that release. "After 2.10" is said in both senses.
    part.bound = field === "version" && bound === "above" && words.includes("后") ? "from" : bound;
    const isTwoFold = field === "version" && /^(?:after|post)/i.test(words);
    part.unclear = isRough.some(Boolean) || isTwoFold || bounds.some((each) => each.bound !== bound);
  }

  private takeBefore(part: Part, pattern: RegExp, unless?: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.rest.slice(0, part.start));
    if (!match || unless?.test(match[0])) return null;
    part.start = match.index;
    this.blank(part.start, part.end);
    return match;
  }

  private takeAfter(part: Part, pattern: RegExp, unless?: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.rest.slice(part.end));
    if (!match || unless?.test(match[0])) return null;
    part.end += match[0].length;
    this.blank(part.start, part.end);
    return match;
  }

  blank(start: number, end: number): void {
    this.rest = this.rest.slice(0, start) + BLANK.repeat(end - start) + this.rest.slice(end);
  }
}

/** Whether a part goes on with a list of its own kind. */
function continues(last: Part | undefined, part: Part): boolean {
  return last !== undefined && part.joint !== "none" && fieldOf(last) === fieldOf(part);
}

/** What a negation does to the next part. Where people would read it in two ways, that is left unclear. */
function carry(last: Part, part: Part, between: string, how: { isSweeping: boolean; again?: string }): void {
  const isAlike = fieldOf(last) === fieldOf(part) || [last, part].some((each) => fieldOf(each) === "untold");
  if (part.joint === "none") {
    // "Excluding 5-star reviews from Germany" leaves out neither all of the one nor all of the other.
    if (how.isSweeping && ATTACHED.test(between)) last.unclear = part.unclear = part.not = true;
    return;
  }
  // "Excluding Germany, in March" begins afresh, as does the other side of a comparison.
  if (
    COMPARES.test(between) ||
    (between.includes(",") && !/\b(?:and|n?or)\b/i.test(between) && (how.again || !isAlike))
  )
    return;
  part.not = true;
  if (part.joint === "and" && !how.isSweeping && (how.again || !isAlike)) {
    part.not = false;
    part.unclear ||= isAlike;
  }
}
