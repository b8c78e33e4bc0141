import { log } from "../../log";
import type { Journals, TraceSender } from "./sender";
import type { TraceSettings } from "./settings";

/** OpenTelemetry's code is loaded only if there is somewhere to send to. */
export async function openTraces(
  settings: TraceSettings | undefined,
  journals: Journals,
): Promise<TraceSender | undefined> {
  if (!settings) return undefined;
  if (settings.missing.length > 0) {
    log.warn({ variables: settings.missing }, "Sending no traces, since a header's variable is not set");
    return undefined;
  }
  const { TraceSender } = await import("./sender");
  return new TraceSender(settings, journals);
}
