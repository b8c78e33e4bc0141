import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { RunDetail } from "@/server/workbench/api";
import { type Control, useControl } from "./use-control";
import { Approval } from "./waits/approval";
import { FailedStep } from "./waits/failed-step";
import { Question } from "./waits/question";

/** What a waiting run needs, and the means to give it. Nothing for a run that does not wait. */
export function WaitPanel({ run }: { run: RunDetail }) {
  const control = useControl(run.id);
  // A refusal outlasts the wait, or someone whose answer came second would think that it had been taken.
  if (!run.wait && !control.error) return null;
  return (
    <div className="space-y-2 print:hidden">
      <Need key={run.wait?.seq} run={run} control={control} />
      {control.error && (
        <Notice tone="danger" title="Your answer was not recorded">
          {control.error.message}
        </Notice>
      )}
    </div>
  );
}

function Need({ run: { id, wait }, control }: { run: RunDetail; control: Control }) {
  switch (wait?.for) {
    case "approval":
      return <Approval runId={id} wait={wait} control={control} />;
    case "answer":
      return <Question wait={wait} control={control} />;
    case "retry":
      return <FailedStep runId={id} wait={wait} control={control} />;
    case "time":
      return (
        <Notice title="Waiting for the model’s provider">
          The next request is held back until <Time at={wait.until} seconds />. The run then goes on by
          itself.
        </Notice>
      );
    case "children":
      return (
        <Notice title="Waiting for its child runs">
          The run goes on by itself when the last of them has ended.
        </Notice>
      );
    case undefined:
      return null;
  }
}
