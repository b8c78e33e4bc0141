import { z } from "zod";
import type { Failure, RunStatus } from "@/server/runtime/events";
import { idSchema, type PluginInfo, storable } from "../api";

export const QUESTION_LENGTH = 500;

/** `search` uses no model, `call` asks one once, and in a `run` a model chooses the steps. */
export const effortSchema = z.enum(["search", "call", "run"]);
export type Effort = z.infer<typeof effortSchema>;

export const askQuestionSchema = z.strictObject({
  question: storable(QUESTION_LENGTH).min(1),
  /** Left out, it is the least that suits the question. */
  effort: effortSchema.nullish(),
});
export type AskQuestion = z.infer<typeof askQuestionSchema>;

export const listQuestionsSchema = z.object({ cursor: idSchema.optional() });

export interface Recipient {
  name: string;
  hostname: string;
}

export interface QuestionInfo {
  /** Also the id of its run. */
  id: string;
  question: string;
  status: RunStatus;
  error: Failure | null;
  tier: Effort;
  /** The models that it may use, in the order in which they are tried. */
  models: Recipient[];
  notes: string[];
  /** Markdown. Until `status` is `succeeded` it has not passed its checks; a run that failed has none. */
  answer: string | null;
  digest: string;
  createdAt: string;
}

/** `GET /api/runs/ID/questions`, newest first. */
export interface QuestionList {
  questions: QuestionInfo[];
  nextCursor: string | null;
  /** Where a new question's text could go. With none, `search` is the only effort. */
  models: Recipient[];
  /** What shows an answer, if the plugin has more than its Markdown. */
  view: PluginInfo["views"][number] | null;
}
