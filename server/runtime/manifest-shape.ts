import { z } from "zod";
import { reviewStateSchema } from "./shapes";

export const manifestSchema = z.object({
  format: z.literal(1),
  plugin: z.object({ name: z.string(), version: z.string() }),
  source: z.object({ name: z.string(), size: z.int(), sha256: z.string() }).nullable(),
  /** 1 for the draft that a run yields, and one more for each edit; 0 until the run has succeeded. */
  revision: z.int(),
  digest: z.string(),
  /** Where this revision stood when the manifest was written. Null for what nobody reviews. */
  review: z
    .object({ state: reviewStateSchema, by: z.string().nullable(), at: z.iso.datetime().nullable() })
    .nullable()
    .default(null),
  documents: z.array(
    z.object({
      path: z.string(),
      title: z.string(),
      mediaType: z.string(),
      size: z.int(),
      sha256: z.string(),
      verified: z.boolean(),
    }),
  ),
});
export type Manifest = z.infer<typeof manifestSchema>;
