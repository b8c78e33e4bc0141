import type { Draft } from "../draft";
import type { Label } from "../rows/labels";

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
}

export type LessonLabel = Omit<Label, "grave" | "burst">;
