import type { ReactNode } from "react";
import { Cost } from "@/components/runs/cost";
import { plainMessage, tokenFacts } from "@/components/runs/limits";
import { Facts } from "@/components/ui/facts";
import { formatDuration } from "@/components/ui/format";
import type { Failure, Metrics, Payload, ToolCall, Usage } from "@/server/runtime/events";
import { useRunId } from "./pane";
import { PayloadView } from "./payload-view";

export function Box({ children }: { children: ReactNode }) {
  return <div className="rounded-md border bg-canvas px-2.5 py-2">{children}</div>;
}

export function Heading({ title, aside }: { title: string; aside?: ReactNode }) {
  return (
    <div className="mb-1 flex items-center justify-between gap-3 text-ink-faint text-xs">
      <h3 className="min-w-0 font-medium">{title}</h3>
      {aside}
    </div>
  );
}

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <div>
      <Heading title={title} aside={aside} />
      <Box>{children}</Box>
    </div>
  );
}

/** Nothing if there is no text. */
export function TextPart({ title, text }: { title: string; text: string | undefined }) {
  if (!text) return null;
  return (
    <Part title={title}>
      <p className="whitespace-pre-wrap">{text}</p>
    </Part>
  );
}

export function PayloadPart({
  title,
  aside,
  payload,
}: {
  title: string;
  aside?: ReactNode;
  payload: Payload;
}) {
  return (
    <Part title={title} aside={aside}>
      <PayloadView runId={useRunId()} payload={payload} label={title} />
    </Part>
  );
}

export function ErrorPart({ error, retryInMs }: { error: Failure; retryInMs?: number | null }) {
  return (
    <Part
      title={`Error: ${error.code}`}
      aside={typeof retryInMs === "number" && `Retry after ${formatDuration(retryInMs)}`}
    >
      <p className="whitespace-pre-wrap text-danger">{plainMessage(error)}</p>
    </Part>
  );
}

export function CallParts({ calls }: { calls: ToolCall[] }) {
  const runId = useRunId();
  return calls.map(({ key, tool, cutOff, arguments: payload }) => (
    <Part key={key} title={`Calls ${tool}${cutOff ? " (cut off)" : ""}`}>
      <PayloadView runId={runId} payload={payload} label={`Arguments of ${key}`} />
    </Part>
  ));
}

export function UsagePart({ usage }: { usage: Usage | Metrics }) {
  return (
    <Part title={"estimated" in usage && usage.estimated ? "Tokens, estimated" : "Tokens"}>
      <Facts facts={[...tokenFacts(usage), ["Cost", <Cost key="cost" amount={usage.cost} />]]} />
    </Part>
  );
}
