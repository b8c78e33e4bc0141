import { z } from "zod";
import { commandResultSchema } from "@/server/runtime/contract/coding";

/** What RunLens itself saw when it ran the repository's check. `check` is null if the repository has none. */
export const evidenceSchema = z.object({
  commit: z.string(),
  patchSha256: z.string(),
  check: commandResultSchema.extend({ command: z.string() }).nullable(),
  /** Known once the check has failed: whether it also does on the commit alone. */
  failsWithoutPatch: z.boolean().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;
