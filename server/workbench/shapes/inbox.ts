import { z } from "zod";
import type { RunDetail } from "../api";
import type { NoteInfo } from "./notes";

/** A `limit` of 0 asks for the count alone. */
export const listInboxSchema = z.object({ limit: z.coerce.number().int().min(0).max(200).default(50) });

export type InboxItem = { since: string } & (
  | { kind: "run"; run: RunDetail }
  | { kind: "note"; note: NoteInfo }
);

/** `GET /api/inbox`: the oldest `items` of `total`. */
export interface InboxList {
  items: InboxItem[];
  total: number;
}
