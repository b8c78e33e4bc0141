import { MessageSquareText } from "lucide-react";
import { PayloadView } from "@/components/inspector/detail/payload-view";
import { Markdown } from "@/components/ui/markdown";
import { EmptyState, Loaded } from "@/components/ui/states";
import { isFinished, type RunEvent } from "@/server/runtime/events";
import type { RunDetail } from "@/server/workbench/api";
import { useEvent } from "./use-event";

/** The number of the event with the model's last reply, unless that has no text. */
export function lastReply(events: RunEvent[]): number | undefined {
  const reply = events.findLast((event) => event.type === "model.finished");
  return reply?.data.text ? reply.seq : undefined;
}

/** What a child run, or the run for a question, said last. */
export function RunReport({ run, reply }: { run: RunDetail; reply: number | undefined }) {
  return (
    <div className="card">
      {reply ? (
        <>
          <p className="border-b px-4 py-2 text-ink-soft">
            The model’s {run.status === "succeeded" ? "report" : "latest reply"}, in its own words. Its quotes
            and numbers are not checked.
          </p>
          <div className="p-6">
            <Reply runId={run.id} seq={reply} />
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

function Reply({ runId, seq }: { runId: string; seq: number }) {
  return (
    <Loaded what="the report" query={useEvent(runId, seq)}>
      {(event) =>
        event?.type === "model.finished" && (
          <PayloadView runId={runId} payload={event.data.text} as={Markdown} />
        )
      }
    </Loaded>
  );
}
