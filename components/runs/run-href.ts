export const runHref = (runId: string, params: Record<string, string>) =>
  `/runs/${encodeURIComponent(runId)}?${new URLSearchParams(params)}`;

/** The run's timeline, on the line that holds this event. */
export const eventHref = (runId: string, seq: number, more?: Record<string, string>) =>
  runHref(runId, { tab: "timeline", event: String(seq), ...more });
