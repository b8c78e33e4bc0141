// Whether documents are a draft, in the words that pages, downloads and commands all use.
import type { Manifest, ReviewState } from "../api";

type Standing = Pick<Manifest, "review" | "revision">;

const DECIDED: Record<Exclude<ReviewState, "pending">, string> = {
  approved: "Approved",
  changes_requested: "Draft, not approved. Changes were requested",
  rejected: "Not approved. Rejected",
};

export function standingOf({ review, revision }: Standing): string {
  if (!review) return revision > 0 ? "Checked, not reviewed." : "Working files, not checked.";
  const { state, by, at } = review;
  if (state === "pending") return `Draft, not approved. Revision ${revision}.`;
  // In UTC, since it is read elsewhere than it was written.
  const when = at ? ` on ${at.slice(0, 10)} at ${at.slice(11, 16)} UTC` : "";
  return `${DECIDED[state]} by ${by ?? "a reviewer"}${when}. Revision ${revision}.`;
}

/** `report-draft.md` for `report.md`. */
export function markedName(name: string, { review, revision }: Standing): string {
  if (!review && revision > 0) return name;
  const word = review?.state === "approved" || review?.state === "rejected" ? review.state : "draft";
  return name.replace(/(\.\w+)?$/, `-${word}$&`);
}
