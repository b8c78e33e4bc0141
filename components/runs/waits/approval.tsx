import { Check, Pencil, ShieldQuestion } from "lucide-react";
import { useRef, useState } from "react";
import { CallsElsewhere, isRepeatOf } from "@/components/forks/calls-elsewhere";
import { useMay } from "@/components/projects/current-project";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { TextOrJson } from "@/components/ui/text-or-json";
import type { ApprovalWait } from "@/server/workbench/shapes/forks";
import { useBrief } from "../use-brief";
import { ArgumentEditor } from "./argument-editor";
import { firstClick, WaitCard, type WaitProps } from "./wait-card";

export function Approval({
  runId,
  wait,
  control,
}: WaitProps<"approval"> & { runId: string; wait: ApprovalWait }) {
  const { tool, description, outcomeUnknown, elsewhere = [], askedBy, seq } = wait;
  const text = typeof wait.arguments === "string" ? wait.arguments : "";
  const mayDecide = useMay("decide");
  const brief = useBrief(runId);
  const proposal = useRef<HTMLDivElement>(null);
  const [mode, setMode] = useState<"choosing" | "editing" | "denying">("choosing");
  function back() {
    setMode("choosing");
    control.reset();
    // The pressed button is about to go, and would take the keyboard's place on the page with it.
    proposal.current?.focus();
  }
  return (
    <WaitCard
      icon={ShieldQuestion}
      title={askedBy ? `${askedBy} asks for permission` : `The run asks to use ${tool}`}
      needs="decide"
      control={control}
    >
      {elsewhere.length > 0 && <CallsElsewhere calls={elsewhere} />}
      {outcomeUnknown && !elsewhere.some((call) => call.sameArguments && call.outcome === "made") && (
        <Notice tone="danger" title="This may have happened already">
          An earlier call of this tool was allowed, and its outcome is unknown. Check whether it took effect:
          allowing this one could do it twice.
        </Notice>
      )}
      <div ref={proposal} tabIndex={-1} className="outline-none">
        <p className="text-ink-faint text-xs">
          {mode === "editing" ? "As proposed, before your edit" : "What would happen"}
        </p>
        {askedBy ? (
          <ScrollRegion label="The request" className="mt-1 max-h-80 rounded-md border bg-canvas">
            <pre className="whitespace-pre-wrap px-2.5 py-2 text-xs">{description}</pre>
          </ScrollRegion>
        ) : (
          <p className="whitespace-pre-wrap text-base">{description}</p>
        )}
      </div>
      {mode === "editing" ? (
        <ArgumentEditor
          parameters={brief.data?.tools.find(({ name }) => name === tool)?.parameters}
          text={text}
          onAllow={(edited) => control.mutate({ answer: { decision: "allow", seq, arguments: edited } })}
          onClose={back}
        />
      ) : askedBy ? (
        <p className="text-ink-soft">
          It happens in the task’s sandbox. Your answer also holds if it asks for the same again in this run.
        </p>
      ) : (
        <div>
          <p className="mb-1 text-ink-faint text-xs">Arguments</p>
          <div className="rounded-md border bg-canvas px-2.5 py-2">
            <TextOrJson text={text} openDepth={3} />
          </div>
        </div>
      )}
      {mode === "denying" && (
        <Denial
          onDeny={(comment) => control.mutate({ answer: { decision: "deny", seq, comment } })}
          onClose={back}
        />
      )}
      {mayDecide && mode === "choosing" && (
        <div className="flex flex-wrap gap-2">
          <Button
            variant="primary"
            onClick={firstClick(() => control.mutate({ answer: { decision: "allow", seq } }))}
          >
            <Check aria-hidden />
            {outcomeUnknown || elsewhere.some(isRepeatOf) ? "Allow again" : "Allow"}
          </Button>
          {!askedBy && (
            <Button disabled={brief.isLoading} onClick={() => setMode("editing")}>
              <Pencil aria-hidden />
              Edit
            </Button>
          )}
          <Button onClick={() => setMode("denying")}>Deny</Button>
        </div>
      )}
    </WaitCard>
  );
}

function Denial({ onDeny, onClose }: { onDeny(comment: string): void; onClose(): void }) {
  const [comment, setComment] = useState("");
  return (
    <>
      <textarea
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that was pressed
        autoFocus
        aria-label="Comment"
        placeholder="Say why, or what to do instead (optional)"
        rows={2}
        maxLength={2000}
        className="control block w-full"
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" onClick={() => onDeny(comment)}>
          Deny the call
        </Button>
        <Button onClick={onClose}>Back</Button>
      </div>
    </>
  );
}
