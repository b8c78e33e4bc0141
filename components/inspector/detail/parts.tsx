import type { ReactNode } from "react";
import { Cost } from "@/components/runs/cost";
import { tokenFacts } from "@/components/runs/limits";
import { Facts } from "@/components/ui/facts";
import type { Failure, Metrics, Payload, ToolCall, Usage } from "@/server/runtime/events";
import { PayloadView } from "./payload-view";

export function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="mb-1 font-medium text-ink-faint text-xs first-letter:uppercase">{title}</h3>
      <div className="rounded-md border bg-canvas px-2.5 py-2">{children}</div>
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

export function PayloadPart({ title, ...view }: { title: string; runId: string; payload: Payload }) {
  return (
    <Part title={title}>
      <PayloadView {...view} />
    </Part>
  );
}

export function ErrorPart({ error }: { error: Failure }) {
  return (
    <Part title={`Error: ${error.code}`}>
      <p className="whitespace-pre-wrap text-danger">{error.message}</p>
    </Part>
  );
}

export function CallParts({ runId, calls }: { runId: string; calls: ToolCall[] }) {
  return calls.map(({ key, tool, cutOff, arguments: payload }) => (
    <PayloadPart
      key={key}
      title={`Calls ${tool}${cutOff ? " (cut off)" : ""}`}
      runId={runId}
      payload={payload}
    />
  ));
}

export function UsagePart({ usage }: { usage: Usage | Metrics }) {
  return (
    <Part title={"estimated" in usage && usage.estimated ? "Tokens, estimated" : "Tokens"}>
      <Facts facts={[...tokenFacts(usage), ["Cost", <Cost key="cost" amount={usage.cost} />]]} />
    </Part>
  );
}
