import { z } from "zod";

export const noticeKindSchema = z.enum(["review_needed", "run_failed", "approval_waiting", "budget"]);
export type NoticeKind = z.infer<typeof noticeKindSchema>;

export const destinationKindSchema = z.enum(["slack", "feishu", "webhook"]);
export type DestinationKind = z.infer<typeof destinationKindSchema>;

export const noticeLogSchema = z.object({
  destinations: z.array(
    z.object({
      name: z.string(),
      kind: destinationKindSchema,
      notices: z.array(noticeKindSchema),
      /** Null for all. A name is null if no project has the id. */
      projects: z.array(z.object({ id: z.string(), name: z.string().nullable() })).nullable(),
      /** The variables that this process lacks. */
      missing: z.array(z.string()),
    }),
  ),
  notices: z.array(
    z.object({
      id: z.string(),
      destination: z.string(),
      kind: noticeKindSchema,
      runId: z.string().nullable(),
      at: z.string(),
      state: z.enum(["pending", "sent", "failed"]),
      attempts: z.number(),
      nextAt: z.string().nullable(),
      error: z.string().nullable(),
    }),
  ),
  total: z.number(),
});
export type NoticeLog = z.infer<typeof noticeLogSchema>;
