import { z } from "zod";
import type { Metrics, ModelRef } from "@/server/runtime/events";
import { createRunSchema, type RunDetail } from "../api";

/** Events 1 to `atSeq` are kept. What it leaves out stays as the run has it now. */
export const forkRunSchema = createRunSchema
  .pick({ goal: true, model: true, skill: true, limits: true })
  .extend({ atSeq: z.int().min(1) });
export type ForkRun = z.infer<typeof forkRunSchema>;

/** `POST /api/runs/ID/fork/preview`: what that fork would be. */
export interface ForkPreview {
  /** It counts against the fork's limits, and is not paid for again. */
  reused: Metrics;
  /** The tools whose calls are proposed and have no result there. The fork makes them. */
  callsToMake: string[];
  /** The event that started the turn in which a model proposed them, if one did. */
  proposedAt: number | null;
  /** Where its text would go. */
  models: (ModelRef & { hostname: string })[];
  hasPrices: boolean;
  /** What would have no effect, or less than it seems to. */
  notes: string[];
}

/** `GET /api/runs/ID/fork` */
export interface ForkOrigin {
  /** Null for a run that is no fork. */
  origin: { atSeq: number; reused: Metrics } | null;
}

/** An `external` call in a run that forks connect to this one. `pending`: that run may yet make it. */
export interface CallElsewhere {
  runId: string;
  seq: number;
  outcome: "made" | "in_doubt" | "pending";
  sameArguments: boolean;
}

/** As a run's page and the inbox give it: with the most telling calls of that tool elsewhere, if there are any. */
export type ApprovalWait = Extract<RunDetail["wait"], { for: "approval" }> & { elsewhere?: CallElsewhere[] };
