import { z } from "zod";
import type { EventData, Payload, RunEvent } from "../../runtime/events";

export const seqSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const MOST_EVENTS_INSPECTED = 50;

export const inspectionQuerySchema = z.object({
  events: z
    .string()
    .transform((list): unknown[] => list.split(","))
    .pipe(z.array(seqSchema).max(MOST_EVENTS_INSPECTED)),
});

/** Why a run failed, and the event at which that began. */
export interface Cause {
  /** One sentence. Null if the run's own error says all there is to say. */
  statement: string | null;
  seq: number;
}

/** Whole events, with what the rest of the journal says of the last tool call and the last check among them. */
export interface Inspected {
  events: RunEvent[];
  call: CallContext | null;
  check: CheckContext | null;
}

export interface CallContext {
  /** As the tool got them. */
  arguments: Payload;
  /** What was proposed, if a person then changed it. */
  beforeEdit: Payload | null;
  proposed: { by: "model" | "agent" | "plan"; seq: number };
  permission: Permission;
}

export interface Permission {
  /** `not_asked`: the call was turned away before it came to that. */
  decision: "allowed" | "denied" | "not_asked";
  reason: string;
  /** The event that holds a person's answer, if one decided. */
  seq: number | null;
}

export type Finding = EventData<"check.finished">["findings"][number];

/** A tool call that wrote files, by the event of its result. */
export interface Write {
  seq: number;
  tool: string;
  paths: string[];
}

export interface CheckContext {
  findings: (Finding & {
    writtenBy: Write | null;
    /** Null if there is no next check, or its list is cut short. */
    inNextCheck: boolean | null;
  })[];
  total: number;
  /** The failed check before this one. */
  previousSeq: number | null;
  /** Null if the documents passed. */
  repair: Repair | null;
}

/** What was done between a failed check and the next. */
export interface Repair {
  /** The first request that showed a model the findings. */
  toldSeq: number | null;
  /** The first few of `writeCount`. */
  writes: Write[];
  writeCount: number;
  firstFailedCall: { seq: number; tool: string } | null;
  nextCheck: { seq: number; total: number } | null;
  isUnderWay: boolean;
}

export type PartSource =
  "prompt" | "skill" | "note" | "summary" | "tool_schema" | "conversation" | "material";

export interface RequestPart {
  /** Null for a tool's schema, which is in no message. */
  role: "system" | "user" | "assistant" | "tool" | null;
  source: PartSource;
  /** Such as `plugin:role`, `skill:triage`, `reply` or `result:read_text`. */
  origin: string;
  text: string;
  calls?: { tool: string; arguments: string }[];
  /** An estimate. */
  tokens: number;
  /** The event that it was made from, unless the run was given it. */
  seq: number | null;
  /** It was not in the turn before. False in a request that has no turn before. */
  isNew: boolean;
}

/** A request to a model, rebuilt from the journal. */
export interface RebuiltRequest {
  model: string;
  maxOutputTokens: number | null;
  sha256: string;
  /** Recorded as the request went out. The rebuilt one is what was sent if this equals `sha256`. */
  sentSha256: string | null;
  parts: RequestPart[];
  /** The turn before, and what it held that this one does not. */
  previous: { seq: number; droppedParts: number; droppedTokens: number } | null;
}

export type { LiveReply } from "../../runtime/models/live-replies";
