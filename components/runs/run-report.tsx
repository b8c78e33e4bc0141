import { MessageSquareText } from "lucide-react";
import { Markdown } from "@/components/documents/markdown";
import { PayloadView } from "@/components/inspector/detail/payload-view";
import { EmptyState } from "@/components/ui/states";
import { isFinished, type Payload, type RunEvent } from "@/server/runtime/events";
import type { RunDetail } from "@/server/workbench/api";

export function lastReply(events: RunEvent[]): Payload | undefined {
  return events.findLast((event) => event.type === "model.finished")?.data.text || undefined;
}

/** What a child run, or the run for a question, said last. */
export function RunReport({ run, reply }: { run: RunDetail; reply: Payload | undefined }) {
  return (
    <div className="card">
      {reply ? (
        <>
          <p className="border-b px-4 py-2 text-ink-soft">
            The model’s {run.status === "succeeded" ? "report" : "latest reply"}, in its own words. Its quotes
            and numbers are not checked.
          </p>
          <div className="p-6">
            <PayloadView runId={run.id} payload={reply} as={Markdown} />
          </div>
        </>
      ) : (
        <EmptyState icon={MessageSquareText} title="No report">
          {isFinished(run.status)
            ? "The run ended without one."
            : "It appears here when the model has replied."}
        </EmptyState>
      )}
    </div>
  );
}
