import { z } from "zod";
import type { ReviewInfo, RunDetail } from "../api";
import type { RequirementSummary, TaskOfRun } from "./delivery";
import type { NoteInfo } from "./notes";

/** A `limit` of 0 asks for the count alone. */
export const listInboxSchema = z.object({ limit: z.coerce.number().int().min(0).max(200).default(50) });

export interface InboxDraft {
  id: string;
  fileName: string | null;
  goal: string | null;
  author: { id: string; name: string };
  task: TaskOfRun | null;
  /** `returned` waits for its author, and the others for a reviewer. `edited` is after an approval or a rejection. */
  reason: "new" | "resubmitted" | "edited" | "follow_up" | "returned";
  lastReview: ReviewInfo | null;
  /** Whether there is a change to show since it was last decided on. */
  hasChanges: boolean;
}

/** Its last task or its publication has failed, as `message` says. */
export type InboxRequirement = Pick<RequirementSummary, "id" | "number" | "title"> & { message: string };

export type InboxItem = { since: string; project: { id: string; name: string } } & (
  | { kind: "run"; run: RunDetail }
  | { kind: "note"; note: NoteInfo }
  | { kind: "requirement"; requirement: InboxRequirement }
  | { kind: "draft"; draft: InboxDraft }
);

/** `GET /api/inbox`: the first `items` of `total`. */
export interface InboxList {
  items: InboxItem[];
  total: number;
}
