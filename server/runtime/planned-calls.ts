import type { PlannedCall } from "./contract";
import type { ToolCall } from "./events";
import { toPayload } from "./payloads";
import type { RunBlobs } from "./ports";

/** As the journal holds them. Each key is the prefix and the call's number, from 1. */
export function toToolCalls(planned: PlannedCall[], keyPrefix: string, blobs: RunBlobs): Promise<ToolCall[]> {
  return Promise.all(
    planned.map(async (call, index) => ({
      key: `${keyPrefix}${index + 1}`,
      tool: call.tool,
      arguments: await toPayload(JSON.stringify(call.arguments), blobs),
    })),
  );
}
