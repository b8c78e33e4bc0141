// The way of the rows through an analysis.
import { z } from "zod";
import { labellerSchema } from "../vocabulary";
import { count } from "./standing";

/** Why a row goes no further, in the order in which it can happen. */
export const stopSchema = z.enum([
  "unreadable",
  "empty",
  "boilerplate",
  "excluded",
  "failed",
  "vague",
  "unthemed",
]);
export const stageIdSchema = z.enum(["reading", "screening", "labelling", "grouping"]);

export const STOPS_IN: Record<StageId, Stop[]> = {
  reading: ["unreadable", "empty"],
  screening: ["boilerplate", "excluded"],
  labelling: ["failed"],
  grouping: ["vague", "unthemed"],
};

/** Of the whole file, and as the rows stand in this revision. Each stage takes in what the last let out. */
export const stagesSchema = z.array(
  z.object({ id: stageIdSchema, in: count, stopped: z.partialRecord(stopSchema, count), out: count }),
);

/** What gave the rows that came out of `labelling` their first labels. */
export const labelledBySchema = z.record(labellerSchema, count);

export type Stop = z.infer<typeof stopSchema>;
export type StageId = z.infer<typeof stageIdSchema>;
