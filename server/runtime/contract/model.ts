import type { z } from "zod";

export interface Question<Answer> {
  /** What to do. The runtime adds the JSON Schema of the answer. */
  instructions: string;
  /** What to do it on. */
  material: string;
  /** An object schema. */
  answer: z.ZodType<Answer>;
}

export type Asked<Answer> =
  | { ok: true; answer: Answer }
  /**
   * `cut_off`: the question or its answer was too long for the model. `over_budget`: nothing was sent,
   * since the answer might have taken the run past its token limit.
   */
  | { ok: false; reason: "cut_off" | "invalid" | "refused" | "over_budget"; message: string };

/** Single structured calls to the run's model from inside a tool, journaled and charged to the run. */
export interface ToolModel {
  name: string;
  /**
   * A question is sent once: asked again in the run, after a crash too, it gets the journaled reply. So
   * each answer is a checkpoint, and a second try must be worded differently. Questions may be asked
   * together. An endpoint that stays down or refuses the key rejects, and that ends the run.
   */
  ask<Answer>(question: Question<Answer>): Promise<Asked<Answer>>;
}
