import { z } from "zod";

export const workQuoteSchema = z.object({
  text: z.string(),
  /** Its row in the run's source, if that has rows. */
  row: z.int().nullable(),
});
export type WorkQuote = z.infer<typeof workQuoteSchema>;

/** Something that a run's documents say should be done. Once they are approved, it can become a requirement. */
export interface WorkItem {
  /** The same in every revision. */
  id: string;
  kind: "requirement" | "bug";
  title: string;
  description: string;
  quotes: WorkQuote[];
}
