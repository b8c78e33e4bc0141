import type { z } from "zod";

export interface Question<Answer> {
  /** One of the plugin's `callPrompts`. It opens the instructions, in the run's own words if it was given any. */
  prompt?: { id: string; text: string };
  /** What to do. The runtime adds the JSON Schema of the answer. */
  instructions: string;
  /** What to do it on. */
  material: string;
  /** An object schema. */
  answer: z.ZodType<Answer>;
  /** What is wrong with an answer that fits the schema, if anything. Such an answer counts as `invalid`. */
  check?(answer: Answer): string | undefined;
  /**
   * A question goes to the cheap model, where one is configured, and moves up to the main one only if that
   * gives no valid answer. A hard one goes straight to the main model.
   */
  hard?: boolean;
  /** Adds the project's notes to the instructions. Set it where the model writes what people will read. */
  withNotes?: boolean;
}

/**
 * `tokens` is what the replies took, reasoning included, from both models if both were asked. `key` names
 * the call that gave this answer, for a plugin's `trace`.
 */
export type Asked<Answer> = Answered<Answer> & { tokens: number; key: string };

export type Answered<Answer> =
  | { ok: true; answer: Answer }
  /** `cut_off`: the question or its answer was too long for the model. */
  | { ok: false; reason: "cut_off" | "invalid" | "refused"; message: string };

/** Single structured calls to the run's model from inside a tool, journaled and charged to the run. */
export interface ToolModel {
  /** The main model's. Every hard question goes to it, as does any that the cheap model fails on. */
  name: string;
  /** Null unless a cheap model is tried first. */
  cheapName: string | null;
  /**
   * A question is sent once: asked again in the run, after a crash too, it gets the journaled reply. So
   * each answer is a checkpoint, and a second try must be worded differently. Questions may be asked
   * together. It rejects when the run must end or wait, as at a limit, or for an endpoint that is down:
   * never catch that.
   */
  ask<Answer>(question: Question<Answer>): Promise<Asked<Answer>>;
}
