import type { Draft } from "../draft";
import { quoteOf } from "../language/passages";
import type { Label } from "../rows/labels";
import type { Member } from "../themes/members";

/**
 * The themes, and labels for as many rows as a careful method could afford. A quick classifier learns
 * from these and labels the rest. Grave reports and bursts are looked for afterwards, in every row.
 */
export interface Lesson {
  draft: Draft;
  /** By the row's index. */
  labels: Map<number, LessonLabel>;
  /** The rows' vectors, packed, if an embedder made any. A project takes its examples from them. */
  meanings?: Uint8Array;
  /** By the theme's id, the keys of the model calls that gave it its name, and that first proposed it. */
  namings?: Record<string, { named: string[]; proposed: string[] }>;
}

export interface LessonLabel extends Omit<Label, "grave" | "burst"> {
  /** The key of the model call that gave it. */
  call?: string;
  matches?: Match[];
}

/** The stretch of a cell that put its row in a theme, and how well it fits there. */
export interface Match extends Pick<Member, "fit" | "covered"> {
  theme: number;
  column: string;
  start: number;
  length: number;
}

export function matchOf({ number, statement, fit, covered }: Member & { number: number }): Match {
  const { column, start, quote } = quoteOf(statement);
  return { theme: number, column, start, length: quote.length, fit, covered };
}
