import { JsonTree } from "@/components/ui/json-tree";
import { Time } from "@/components/ui/time";
import type { EventData, Wait } from "@/server/runtime/events";
import { whatWasDone } from "../timeline/lifecycle";
import { ErrorPart, Part, PayloadPart, TextPart } from "./parts";

export function WaitParts({ runId, wait }: { runId: string; wait: Wait }) {
  switch (wait.for) {
    case "approval":
      return (
        <>
          {wait.outcomeUnknown && (
            <TextPart title="Outcome unknown" text="An earlier call of this tool may have taken effect." />
          )}
          <TextPart title="What would happen" text={wait.description} />
          <PayloadPart title="Proposed arguments" runId={runId} payload={wait.arguments} />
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

export function ResumeParts({ runId, by, answer, limits }: { runId: string } & EventData<"run.resumed">) {
  const title = whatWasDone(answer, by);
  return (
    <>
      {answer?.kind === "text" && <TextPart title={title} text={answer.text} />}
      {answer?.kind === "deny" && <TextPart title={title} text={answer.comment ?? "No comment."} />}
      {answer?.kind === "allow" && (
        <PayloadPart title={title} runId={runId} payload={answer.arguments ?? "As proposed."} />
      )}
      {!answer && <TextPart title="Resumed by" text={by} />}
      <Part title="Limits from here on">
        <JsonTree value={limits} />
      </Part>
    </>
  );
}
