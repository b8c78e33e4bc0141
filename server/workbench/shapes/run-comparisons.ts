import { z } from "zod";
import type { Contrast } from "@/server/runtime/contract";
import type { Limits, Metrics, RunEvent } from "@/server/runtime/events";
import type { RunSummary } from "../api";
import type { DocumentDiff } from "./revisions";

export const runComparisonQuerySchema = z.object({ with: z.string() });

export interface Pair<Value> {
  a: Value;
  b: Value;
}

export interface ComparedRun extends RunSummary {
  limits: Limits;
  metrics: Metrics;
  /** Of a fork: the part of `metrics` that came with the first `atSeq` events, and which another run paid for. */
  fork: { atSeq: number; reused: Metrics } | null;
}

/** Null for the run that was not given it. Long texts are cut to where they first differ. */
export interface GivenDifference extends Pair<string | null> {
  name: string;
}

export interface PartingSide extends Pick<RunEvent, "seq" | "type"> {
  title: string;
  /** Cut to where it first differs from the other side's. */
  text: string;
}

/** `GET /api/runs/A/comparison?with=B` */
export interface RunComparison {
  runs: Pair<ComparedRun>;
  /** Apart from their limits, which are in `runs`. */
  given: GivenDifference[];
  /** Null if their work is the same so far. A side is null if that run ended with nothing in this place. */
  parting: Pair<PartingSide | null> | null;
  conclusions: Contrast[];
  /** Every document that either wrote. */
  documents: (DocumentDiff & { state: "same" | "different" | "only_a" | "only_b" })[];
}
