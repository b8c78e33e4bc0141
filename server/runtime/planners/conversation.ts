import type { ToolCall } from "../events";
import type { RunState } from "../fold";
import { fromPayload } from "../payloads";
import type { ModelMessage, ModelToolCall, RunBlobs } from "../ports";
import { describeFindings } from "../verify";

/** The messages of the next model request, rebuilt from the journal. */
export async function conversationOf({ brief, history }: RunState, blobs: RunBlobs): Promise<ModelMessage[]> {
  const messages: ModelMessage[] = (["system", "user"] as const).map((role) => ({
    role,
    text: brief.prompt.flatMap((part) => (part.role === role ? [part.text] : [])).join("\n\n"),
  }));
  let callIds = new Map<string, string>();
  const answer = (key: string, text: string) =>
    messages.push({ role: "tool", callId: callIds.get(key) ?? key, text });

  for (const entry of history) {
    switch (entry.kind) {
      case "reply": {
        callIds = idsByKey(entry.calls);
        const calls: ModelToolCall[] = [];
        for (const { key, tool, arguments: payload } of entry.calls) {
          calls.push({
            id: callIds.get(key) ?? key,
            tool,
            arguments: replayable(await fromPayload(payload, blobs)),
          });
        }
        messages.push({ role: "assistant", text: await fromPayload(entry.text, blobs), calls });
        if (entry.cutOff && calls.length === 0) {
          messages.push({
            role: "user",
            text: "Your reply was cut off at the output limit. Go on, more briefly.",
          });
        }
        break;
      }
      case "result":
        answer(entry.key, await fromPayload(entry.output, blobs));
        break;
      case "error":
        answer(entry.key, `Error: ${entry.error.message}`);
        break;
      case "findings":
        messages.push({
          role: "user",
          text: `The task is not done: the documents failed their checks. Use the tools to fix the following.\n${describeFindings(entry)}`,
        });
        break;
    }
  }
  return messages;
}

/** The model's own ids, except where one is blank or repeated and so could not be matched to its result. */
function idsByKey(calls: ToolCall[]): Map<string, string> {
  const seen = new Set<string>();
  return new Map(
    calls.map(({ key, id }) => {
      const usable = id && !seen.has(id) ? id : key;
      seen.add(usable);
      return [key, usable];
    }),
  );
}

/** Several servers refuse a history in which arguments are not a JSON object. */
function replayable(args: string): string {
  try {
    JSON.parse(args);
    return args.trimStart().startsWith("{") ? args : "{}";
  } catch {
    return "{}";
  }
}
