import type { StatusName } from "@/components/ui/status";
import type { Decision, ReviewState } from "@/server/workbench/api";

/** A result that nobody has reviewed is called a draft wherever it shows. */
export function reviewStatus(state: ReviewState): StatusName {
  return state === "pending" ? "draft" : state;
}

export const OUTCOMES: Record<Decision, StatusName> = {
  approve: "approved",
  request_changes: "changes_requested",
  reject: "rejected",
};
