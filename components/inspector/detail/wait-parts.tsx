import { JsonTree } from "@/components/ui/json-tree";
import { Time } from "@/components/ui/time";
import type { EventData, Wait } from "@/server/runtime/events";
import { ErrorPart, Part, PayloadPart, TextPart } from "./parts";

export function WaitParts({ wait }: { wait: Wait }) {
  switch (wait.for) {
    case "approval":
      return (
        <>
          {wait.outcomeUnknown && (
            <TextPart title="Outcome unknown" text="An earlier call of this tool may have taken effect." />
          )}
          <TextPart title="What would happen" text={wait.description} />
          <PayloadPart title="Proposed arguments" payload={wait.arguments} />
        </>
      );
    case "answer":
      return (
        <>
          <TextPart title="Question" text={wait.question} />
          <TextPart title="Choices" text={wait.choices.join("\n")} />
        </>
      );
    case "retry":
      return <ErrorPart error={wait.error} />;
    case "time":
      return (
        <Part title="Until">
          <Time at={wait.until} seconds />
        </Part>
      );
    case "children":
      return null;
  }
}

export function ResumeParts({ by, answer, limits }: EventData<"run.resumed">) {
  return (
    <>
      {answer?.kind === "text" && <TextPart title={`Answered by ${by}`} text={answer.text} />}
      {answer?.kind === "deny" && (
        <TextPart title={`Denied by ${by}`} text={answer.comment ?? "No comment."} />
      )}
      {answer?.kind === "allow" && (
        <PayloadPart
          title={`${answer.arguments ? "Edited and allowed" : "Allowed"} by ${by}`}
          payload={answer.arguments ?? "As proposed."}
        />
      )}
      {!answer && <TextPart title="Resumed by" text={by} />}
      <Part title="Limits from here on">
        <JsonTree value={limits} />
      </Part>
    </>
  );
}
