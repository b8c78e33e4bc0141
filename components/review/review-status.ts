import type { StatusName } from "@/components/ui/status";
import type { ReviewState, RunSummary } from "@/server/workbench/api";

/** A result that nobody has reviewed is called a draft wherever it shows. */
export function reviewStatus(state: ReviewState): StatusName {
  return state === "pending" ? "draft" : state;
}

const STANDINGS: Record<ReviewState, string> = {
  pending: "Draft, not approved.",
  approved: "Approved by a reviewer.",
  changes_requested: "Not approved: a reviewer asked for changes.",
  rejected: "Not approved: rejected by a reviewer.",
};

/** For paper, where the review panel is not. */
export function standingOf({ review }: Pick<RunSummary, "review">): string {
  return review ? STANDINGS[review.state] : "Working files, not checked.";
}
