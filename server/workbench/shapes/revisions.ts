import { z } from "zod";
import type { Change } from "@/server/runtime/contract";
import type { Manifest } from "../api";

export const MOST_REVISIONS = 1000;

export const revisionNumberSchema = z.coerce.number().pipe(z.int32().min(1));

/** `base` is the revision that its author saw. */
export const saveEditSchema = z.strictObject({
  base: z.int32().min(1),
  edit: z.record(z.string(), z.unknown()),
});
export type SaveEdit = z.infer<typeof saveEditSchema>;

export const revisionQuerySchema = z.object({ revision: revisionNumberSchema.optional() });
export const documentQuerySchema = revisionQuerySchema.extend({ marked: z.stringbool().optional() });
export type DocumentQuery = z.infer<typeof documentQuerySchema>;

/** For a follow-up run, 0 is the draft that it started from. */
export const changesQuerySchema = z.object({ since: z.coerce.number().pipe(z.int32().min(0)).optional() });

export interface RevisionInfo {
  number: number;
  author: { id: string; name: string };
  summary: string;
  digest: string;
  createdAt: string;
  undoes: number | null;
  /** What it did has been taken back, so it cannot be undone again. */
  isUndone: boolean;
}

export interface Saved {
  /** Null if the edit changed nothing, and so made no revision. */
  revision: number | null;
  manifest: Manifest;
}

export interface Comparison {
  since: number;
  until: number;
  changes: Change[];
  /** The Markdown documents that differ. */
  documents: DocumentDiff[];
}

export interface DocumentDiff {
  path: string;
  title: string;
  /** Each line opens with +, - or a space. Null where they are too many to show. */
  hunks: { newStart: number; lines: string[] }[] | null;
}

/** `GET /api/projects/ID/views/PLUGIN` */
export interface ProjectViewData {
  approvedRuns: number;
  documents: Record<string, string>;
}
