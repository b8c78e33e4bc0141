// Spans go straight to the exporter. A tracer would choose their ids, and take its sampler and limits from OTEL_*.
import http from "node:http";
import https from "node:https";
import { type HrTime, SpanStatusCode, TraceFlags } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import type { ReadableSpan } from "@opentelemetry/sdk-trace-base";
import { version } from "@/package.json";
import type { Excerpt } from "./conventions";
import type { TraceSettings } from "./settings";
import type { Span } from "./spans";

const resource = resourceFromAttributes({ "service.name": "runlens", "service.version": version });
const instrumentationScope = { name: "runlens", version };

/** Without `excerpt`, it holds no content. */
export async function toReadable(span: Span, excerpt: Excerpt | undefined): Promise<ReadableSpan> {
  const { runId, traceId, spanId, parentId, operation, outcome, error } = span;
  const [start, end] = [Date.parse(span.start), Date.parse(span.end)];
  // Two machines' clocks may have written them.
  const ms = Math.max(0, end - start);
  const contextOf = (id: string) => ({ traceId, spanId: id, traceFlags: TraceFlags.SAMPLED });
  const attributes = {
    ...operation.attributes,
    ...outcome.attributes,
    "gen_ai.conversation.id": runId,
    "runlens.event.seq": span.seq,
    "error.type": error?.code,
    ...(excerpt && { ...(await operation.content?.(excerpt)), ...(await outcome.content?.(excerpt)) }),
  };
  return {
    name: operation.name,
    kind: operation.kind,
    spanContext: () => contextOf(spanId),
    parentSpanContext: parentId ? contextOf(parentId) : undefined,
    startTime: hrTime(start),
    endTime: hrTime(start + ms),
    duration: hrTime(ms),
    status: error
      ? { code: SpanStatusCode.ERROR, message: error.message && (await excerpt?.(error.message)) }
      : { code: SpanStatusCode.UNSET },
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
    links: [],
    events: [],
    ended: true,
    resource,
    instrumentationScope,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

function hrTime(ms: number): HrTime {
  return [Math.floor(ms / 1000), (ms % 1000) * 1e6];
}

/** Gives the function that sends a batch. Once `closed`, the request in flight is cut and none is retried. */
export function connect({ url, headers }: TraceSettings, closed: AbortSignal) {
  const agent = new (new URL(url).protocol === "https:" ? https : http).Agent({ keepAlive: true });
  closed.addEventListener("abort", () => agent.destroy());
  const exporter = withoutOtelVariables(
    () =>
      new OTLPTraceExporter({
        url,
        httpAgentOptions: () => agent,
        // It asks before each attempt.
        async headers() {
          closed.throwIfAborted();
          return headers;
        },
      }),
  );
  return (spans: ReadableSpan[]) =>
    new Promise<void>((resolve, reject) =>
      exporter.export(spans, ({ error }) => (error ? reject(error) : resolve())),
    );
}

/** The exporter reads them as it is made, and would add another program's headers, keys and all, to ours. */
function withoutOtelVariables<Made>(make: () => Made): Made {
  const hidden = Object.entries(process.env).filter(([name]) => name.startsWith("OTEL_"));
  for (const [name] of hidden) delete process.env[name];
  try {
    return make();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}
