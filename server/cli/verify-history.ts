import { z } from "zod";
import { HISTORY_PATH } from "../runtime/bundle-layout";
import type { Finding } from "../runtime/contract";
import type { Manifest } from "../runtime/manifest";

const historySchema = z.object({
  revisions: z.array(z.object({ number: z.int(), digest: z.string() })),
  reviews: z.array(
    z.object({ decision: z.string(), digest: z.string(), reviewer: z.object({ name: z.string() }) }),
  ),
});

/** The history must lead from what the run succeeded with to the manifest's documents, and hold any approval claimed. */
export function historyFindings(
  file: Buffer | undefined,
  { revision, digest, review }: Manifest,
  succeededWith: string | undefined,
): Finding[] {
  const isApproved = review?.state === "approved";
  if (!file && revision <= 1 && !isApproved) return [];
  const fault = (message: string) => [{ document: HISTORY_PATH, message }];
  let history: z.infer<typeof historySchema>;
  try {
    history = historySchema.parse(JSON.parse(String(file)));
  } catch {
    return fault("It is missing, or is not a history of revisions.");
  }
  const { revisions, reviews } = history;
  const gap = revisions.findIndex(({ number }, index) => number !== index + 1);
  if (gap >= 0) return fault(`Revision ${gap + 1} is missing.`);
  if (revisions[0]?.digest !== succeededWith) return fault("Revision 1 is not what the run succeeded with.");
  if (revisions[revision - 1]?.digest !== digest)
    return fault(`Revision ${revision} has other documents than the manifest lists.`);
  const hasApproval = reviews.some(
    (each) => each.decision === "approve" && each.digest === digest && each.reviewer.name === review?.by,
  );
  return isApproved && !hasApproval ? fault("It does not hold the approval that the manifest names.") : [];
}
