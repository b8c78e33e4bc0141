import { Status } from "@/components/ui/status";
import { Time } from "@/components/ui/time";
import type { ReviewInfo } from "@/server/workbench/api";
import { OUTCOMES } from "./review-status";

export function ReviewHistory({ reviews }: { reviews: ReviewInfo[] }) {
  if (reviews.length === 0) return null;
  return (
    <ol aria-label="Decisions, newest first" className="space-y-3">
      {reviews.toReversed().map((review) => (
        <li key={review.id}>
          <p className="font-medium">
            <Status status={OUTCOMES[review.decision]} as="text" />
          </p>
          <div className="pl-5.5">
            <p className="text-ink-faint text-xs">
              {review.reviewer.name} · <Time at={review.createdAt} /> · revision {review.revision}
            </p>
            {review.comment && (
              <p className="mt-1 whitespace-pre-wrap rounded-md bg-subtle px-2.5 py-1.5">{review.comment}</p>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
