import { z } from "zod";

const MOST_SEQS = 100_000;

/** `subject` is a document's path, `PATH:LINE` for a passage of one, or the id of one of the plugin's parts. */
export const originQuerySchema = z.object({ subject: z.string().min(1).max(300) });
export const restsOnSchema = z.strictObject({ seqs: z.array(z.int32().min(1)).max(MOST_SEQS) });

export interface Subject {
  id: string;
  noun: string;
  label: string;
  /** The parameters of the run's page that show it. */
  place: Record<string, string> | null;
}

export interface Step {
  kind: "earlier_run" | "plan" | "turn" | "model_calls" | "tool_call" | "check" | "revision";
  /** A tool, a model or a person. */
  by: string;
  did: string;
  /** `before` is null for the step that made the part. */
  changes: { aspect: string; before: string | null; after: string }[];
  /** The event to open for each call that it stands for. */
  seqs: number[];
  /** Of a `revision`. */
  revision?: number;
  /** Of an `earlier_run`: that run, and what the subject is called there. */
  earlier?: { runId: string; subject: string };
}

export interface Story {
  subject: Subject;
  why: string[];
  /** The oldest first. */
  steps: Step[];
  /** How many steps, after the first few, were left out of a very long story. */
  omitted: number;
}

/** `GET /api/runs/ID/provenance?subject=` */
export interface Origin extends Story {
  /** The parts that it is made from, without the steps that it shares with them. */
  restsOn: Story[];
}

/** `POST /api/runs/ID/provenance/rests-on` */
export interface Dependents {
  /** `did` is what the events did for it or, if `through` is set, for that part, which it is made from. */
  dependents: { subject: Subject; did: string; through: string | null }[];
  /** False while the run goes on, and more may come to rest on them. */
  isFinal: boolean;
}
