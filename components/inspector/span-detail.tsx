import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { formatBytes, formatDuration, formatNumber } from "@/components/ui/format";
import { JsonTree } from "@/components/ui/json-tree";
import { Progress } from "@/components/ui/progress-bar";
import { Status } from "@/components/ui/status";
import { PlainText } from "@/components/ui/text-or-json";
import type { EventData, RunEvent, ToolCall } from "@/server/runtime/events";
import type { Span } from "./build-timeline";
import { PayloadView } from "./payload-view";

export function SpanDetail({ runId, span }: { runId: string; span: Span }) {
  const took = span.end !== null && span.end > span.start ? formatDuration(span.end - span.start) : null;
  const numbers = span.events.map(({ seq }) => seq);
  const seqs =
    numbers.length > 2
      ? `events, ${numbers.length} from ${numbers[0]} to ${numbers.at(-1)}`
      : `${numbers.length > 1 ? "events" : "event"} ${numbers.join(" and ")}`;
  return (
    <div className="space-y-4 p-4">
      <div>
        <div className="flex items-start justify-between gap-3">
          <h2 className="min-w-0 font-semibold text-base">{span.title}</h2>
          {span.status && <Status status={span.status} />}
        </div>
        <p className="text-ink-faint text-xs tabular-nums">
          {[new Date(span.start).toLocaleTimeString("en"), took, seqs].filter(Boolean).join(" · ")}
        </p>
      </div>
      {span.progress && span.status !== "done" && (
        <Part title={span.end === null ? "Progress" : "Last progress"}>
          <Progress doing={span.progress.doing} done={span.progress.done} />
        </Part>
      )}
      {span.call && (
        <Part title="Arguments">
          <PayloadView runId={runId} payload={span.call.arguments} />
        </Part>
      )}
      {span.events.map((event) => (
        <EventParts key={event.seq} runId={runId} event={event} />
      ))}
      <details className="border-t pt-3">
        <summary className="rounded-xs font-medium text-ink-soft">Raw {seqs}</summary>
        <div className="mt-2 space-y-2">
          {span.events.map((event) => (
            <div key={event.seq} className="rounded-md border px-1 py-1.5">
              <JsonTree value={event} />
            </div>
          ))}
        </div>
      </details>
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="mb-1 font-medium text-ink-faint text-xs">{title}</h3>
      <div className="rounded-md border bg-canvas px-2.5 py-2">{children}</div>
    </div>
  );
}

function Calls({ runId, calls }: { runId: string; calls: ToolCall[] }) {
  return calls.map((call) => (
    <Part key={call.key} title={`Calls ${call.tool}${call.cutOff ? " (cut off)" : ""}`}>
      <PayloadView runId={runId} payload={call.arguments} />
    </Part>
  ));
}

function Tokens({ usage }: Pick<EventData<"model.finished">, "usage">) {
  return (
    <Part title={usage.estimated ? "Tokens, estimated" : "Tokens"}>
      <Facts
        facts={[
          ["In", formatNumber(usage.inputTokens)],
          ["Out", formatNumber(usage.outputTokens)],
        ]}
      />
    </Part>
  );
}

function EventParts({ runId, event }: { runId: string; event: RunEvent }) {
  switch (event.type) {
    case "run.created":
      return (
        <>
          <Part title="Input">
            <JsonTree value={event.data.input} />
          </Part>
          <Part title="Limits">
            <JsonTree value={event.data.limits} />
          </Part>
          {event.data.model &&
            event.data.prompt.map(({ origin, text }) => (
              <Part key={origin} title={`Prompt, from ${origin}`}>
                <PlainText text={text} />
              </Part>
            ))}
        </>
      );
    case "run.claimed":
      return (
        <Part title="Worker">
          <PlainText text={event.data.worker} />
        </Part>
      );
    case "step.planned":
      return <Calls runId={runId} calls={event.data.calls} />;
    case "model.finished": {
      const { text, calls, usage } = event.data;
      return (
        <>
          {text !== "" && (
            <Part title="Reply">
              <PayloadView runId={runId} payload={text} />
            </Part>
          )}
          <Calls runId={runId} calls={calls} />
          <Tokens usage={usage} />
        </>
      );
    }
    case "question.started":
      return (
        <>
          <Part title="Instructions">
            <PayloadView runId={runId} payload={event.data.instructions} />
          </Part>
          <Part title="Material">
            <PayloadView runId={runId} payload={event.data.material} />
          </Part>
        </>
      );
    case "question.finished":
      return (
        <>
          <Part title={event.data.cutOff ? "Reply, cut off" : "Reply"}>
            <PayloadView runId={runId} payload={event.data.text} />
          </Part>
          <Tokens usage={event.data.usage} />
        </>
      );
    case "tool.finished": {
      const { output, files, notes } = event.data;
      return (
        <>
          <Part title="Result">
            <PayloadView runId={runId} payload={output} />
          </Part>
          {files.length > 0 && (
            <Part title="Files written">
              <Facts facts={files.map(({ path, size }) => [path, formatBytes(size)])} />
            </Part>
          )}
          {notes.length > 0 && (
            <Part title="Assumed">
              <p className="whitespace-pre-wrap">{notes.join("\n")}</p>
            </Part>
          )}
        </>
      );
    }
    case "todos.updated":
      return (
        <Part title="Todos">
          <PlainText text={event.data.todos.map(({ title, status }) => `${status}: ${title}`).join("\n")} />
        </Part>
      );
    case "check.finished": {
      const { findings, total } = event.data;
      const lines = findings.map(
        ({ document, subject, message }) => `${document}${subject ? `, ${subject}` : ""}: ${message}`,
      );
      return (
        <Part
          title={
            total > findings.length
              ? `First ${findings.length} of ${formatNumber(total)} findings`
              : "Findings"
          }
        >
          <p className="whitespace-pre-wrap">
            {lines.join("\n\n") || "None. The documents passed every check."}
          </p>
        </Part>
      );
    }
    case "run.succeeded":
      return (
        <Part title="Digest of the documents">
          <PlainText text={event.data.digest} />
        </Part>
      );
    case "model.failed":
    case "question.failed":
    case "tool.failed":
    case "run.failed":
    case "run.timed_out":
      return (
        <Part title={`Error: ${event.data.error.code}`}>
          <p className="whitespace-pre-wrap text-danger">{event.data.error.message}</p>
        </Part>
      );
    default:
      return null;
  }
}
