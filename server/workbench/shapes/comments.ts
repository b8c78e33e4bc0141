import { z } from "zod";
import { storable } from "../api";

export const COMMENT_CHARACTERS = 4000;
export const MOST_COMMENTS = 1000;

const line = z.int32().min(1);
const common = {
  text: storable(COMMENT_CHARACTERS).min(1),
  /** The one that its author saw. By default the latest. */
  revision: z.int32().min(1).optional(),
};

export const addCommentSchema = z
  .strictObject({
    ...common,
    /** One of the plugin's parts, or any thread's subject. */
    subject: storable(200).min(1).optional(),
    passage: z.strictObject({ document: storable(500), fromLine: line, toLine: line }).optional(),
  })
  .refine(({ subject, passage }) => !subject !== !passage, "Give either a subject or a passage");
export type AddComment = z.infer<typeof addCommentSchema>;
export type PassageChoice = NonNullable<AddComment["passage"]>;

export const resolveSchema = z.strictObject({ resolved: z.boolean() });

export interface CommentInfo {
  id: string;
  author: { id: string; name: string };
  text: string;
  revision: number;
  createdAt: string;
}

export interface Thread {
  subject: string;
  /** What the part was called, or the passage's first words, at the latest comment. */
  label: string;
  document: string | null;
  /** Where the passage starts in the revision that was asked about. */
  line: number | null;
  /** That revision does not have the part, or the passage as it was. */
  outdated: boolean;
  resolved: boolean;
  comments: CommentInfo[];
}

/** `GET /api/runs/ID/comments` */
export interface ThreadList {
  revision: number;
  threads: Thread[];
}
