import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useRef, useState } from "react";
import { getJson, post, runPath } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { LoadError } from "@/components/ui/states";
import type { CreateReview, Decision, Manifest, ReviewInfo, ReviewState } from "@/server/workbench/api";
import { ReviewHistory } from "./review-history";

const EXPLANATIONS: Record<ReviewState, string> = {
  pending: "The documents passed their checks. They are a draft until a person approves them.",
  approved: "The approval covers exactly these documents.",
  changes_requested: "Not approved. A reviewer asked for changes.",
  rejected: "Not approved. A reviewer rejected these documents.",
};

export function ReviewPanel({
  runId,
  state,
  manifest,
}: {
  runId: string;
  state: ReviewState;
  manifest: Manifest;
}) {
  const client = useQueryClient();
  const panel = useRef<HTMLDivElement>(null);
  const [comment, setComment] = useState("");
  const [reopened, setReopened] = useState(false);
  const history = useQuery({
    queryKey: ["run", runId, "reviews"],
    queryFn: () => getJson<{ reviews: ReviewInfo[] }>(runPath(runId, "reviews")),
  });
  const decide = useMutation({
    async mutationFn(decision: Decision) {
      const review: CreateReview = { decision, digest: manifest.digest, comment: comment.trim() || null };
      // Read again after a refusal too: it may mean that the documents have changed.
      await post(runPath(runId, "reviews"), review).finally(() =>
        client.invalidateQueries({ queryKey: ["run", runId] }),
      );
    },
    onSuccess() {
      setComment("");
      show(false);
    },
  });
  function show(form: boolean) {
    setReopened(form);
    // The pressed button is about to go, and would take the keyboard's place on the page with it.
    panel.current?.focus({ preventScroll: true });
  }
  return (
    <div ref={panel} tabIndex={-1} className="space-y-3 outline-none">
      <p role="status" className="text-ink-soft">
        {EXPLANATIONS[state]}
      </p>
      {history.error && <LoadError what="earlier decisions" query={history} />}
      {history.data && <ReviewHistory reviews={history.data.reviews} />}
      {state === "pending" || reopened ? (
        <fieldset
          disabled={decide.isPending}
          aria-label="Your decision"
          className="grid min-w-0 grid-cols-[1fr_auto] gap-2"
        >
          <textarea
            aria-label="Comment"
            placeholder="Add a comment (optional)"
            rows={2}
            maxLength={10_000}
            className="control col-span-full"
            value={comment}
            onChange={(event) => setComment(event.target.value)}
          />
          <Button variant="primary" className="col-span-full" onClick={() => decide.mutate("approve")}>
            <Check aria-hidden />
            Approve
          </Button>
          <Button onClick={() => decide.mutate("request_changes")}>Request changes</Button>
          <Button onClick={() => decide.mutate("reject")}>Reject</Button>
        </fieldset>
      ) : (
        <Button className="w-full" onClick={() => show(true)}>
          Change the decision
        </Button>
      )}
      {decide.error && (
        <Notice tone="danger" title="Not recorded">
          {decide.error.message}
        </Notice>
      )}
      <p className="text-ink-faint text-xs">
        Revision {manifest.revision} · digest{" "}
        <code title={manifest.digest}>{manifest.digest.slice(0, 12)}</code>
      </p>
    </div>
  );
}
