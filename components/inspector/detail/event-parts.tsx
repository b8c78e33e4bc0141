import Link from "next/link";
import { Facts } from "@/components/ui/facts";
import { formatBytes, formatNumber } from "@/components/ui/format";
import { JsonTree } from "@/components/ui/json-tree";
import type { EventData, RunBrief, RunEvent } from "@/server/runtime/events";
import { CallParts, ErrorPart, Part, PayloadPart, TextPart, UsagePart } from "./parts";
import { ResumeParts, WaitParts } from "./wait-parts";

/** What one event adds to the detail pane. */
export function EventParts({ runId, event }: { runId: string; event: RunEvent }) {
  switch (event.type) {
    case "run.created":
      return <BriefParts runId={runId} brief={event.data} />;
    case "run.claimed":
      return <PayloadPart title="Worker" runId={runId} payload={event.data.worker} />;
    case "run.waiting":
      return <WaitParts runId={runId} wait={event.data} />;
    case "run.resumed":
      return <ResumeParts runId={runId} {...event.data} />;
    case "step.planned":
      return <CallParts runId={runId} calls={event.data.calls} />;
    case "model.finished":
    case "question.finished": {
      const { text, cutOff, usage, notes } = event.data;
      return (
        <>
          {"rejected" in event.data && (
            <TextPart title="Why it failed its check" text={event.data.rejected} />
          )}
          {text !== "" && (
            <PayloadPart title={cutOff ? "Reply, cut off" : "Reply"} runId={runId} payload={text} />
          )}
          {"calls" in event.data && <CallParts runId={runId} calls={event.data.calls} />}
          <TextPart title="Changed to suit the provider" text={notes?.join("\n")} />
          <UsagePart usage={usage} />
        </>
      );
    }
    case "model.reminded":
      return <TextPart title="The model was told" text={event.data.text} />;
    case "memory.summarised":
      return <PayloadPart title="Summary" runId={runId} payload={event.data.summary} />;
    case "question.started":
      return (
        <>
          <TextPart title="Why the cheap model’s answer was not used" text={event.data.movedUp} />
          <PayloadPart title="Instructions" runId={runId} payload={event.data.instructions} />
          <PayloadPart title="Material" runId={runId} payload={event.data.material} />
        </>
      );
    case "tool.finished":
      return <ResultParts runId={runId} result={event.data} />;
    case "children.started":
      return (
        <Part title="Child runs">
          {event.data.runs.map(({ id, title }) => (
            <Link key={id} href={`/runs/${id}`} prefetch={false} className="link block w-fit py-0.5">
              {title}
            </Link>
          ))}
        </Part>
      );
    case "children.finished":
      return <UsagePart usage={event.data.spent} />;
    case "todos.updated":
      return (
        <TextPart
          title="Todos"
          text={event.data.todos.map(({ title, status }) => `${status}: ${title}`).join("\n")}
        />
      );
    case "check.finished":
      return <Findings {...event.data} />;
    case "run.succeeded":
      return <PayloadPart title="Digest of the documents" runId={runId} payload={event.data.digest} />;
    default:
      return "error" in event.data && <ErrorPart error={event.data.error} />;
  }
}

function BriefParts({ runId, brief }: { runId: string; brief: RunBrief }) {
  return (
    <>
      <Part title="Input">
        <JsonTree value={brief.input} />
      </Part>
      <Part title="Limits">
        <JsonTree value={brief.limits} />
      </Part>
      {brief.prompt.map(({ origin, text }) => (
        <PayloadPart key={origin} title={`Prompt, from ${origin}`} runId={runId} payload={text} />
      ))}
    </>
  );
}

function ResultParts({
  runId,
  result: { output, files, notes },
}: {
  runId: string;
  result: EventData<"tool.finished">;
}) {
  return (
    <>
      <PayloadPart title="Result" runId={runId} payload={output} />
      {files.length > 0 && (
        <Part title="Files written">
          <Facts facts={files.map(({ path, size }) => [path, formatBytes(size)])} />
        </Part>
      )}
      <TextPart title="Assumed" text={notes.join("\n")} />
    </>
  );
}

function Findings({ findings, total }: EventData<"check.finished">) {
  const lines = findings.map(
    ({ document, subject, message }) => `${document}${subject ? `, ${subject}` : ""}: ${message}`,
  );
  return (
    <TextPart
      title={
        total > findings.length ? `First ${findings.length} of ${formatNumber(total)} findings` : "Findings"
      }
      text={lines.join("\n\n") || "None. Every check passed."}
    />
  );
}
