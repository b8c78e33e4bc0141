import { z } from "zod";

export const importFileQuerySchema = z.object({
  tracker: z.enum(["jira", "linear"]),
  /** The revision that was previewed. If another has been approved since, the request is refused. */
  revision: z.coerce.number().int().positive().optional(),
  /** The ids of the items to leave out, with commas between them. */
  without: z.string().max(8000).optional(),
});
export type ImportFileQuery = z.infer<typeof importFileQuerySchema>;
