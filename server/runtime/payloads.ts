import { latestBrief, type NewEvent, type Payload } from "./events";
import type { RunBlobs } from "./ports";

// Small enough that a page of events stays light, large enough that a usual turn needs no blob.
const INLINE_CHARACTERS = 8000;

export async function toPayload(text: string, blobs: RunBlobs): Promise<Payload> {
  return text.length <= INLINE_CHARACTERS ? text : blobs.put(Buffer.from(text));
}

export async function fromPayload(payload: Payload, blobs: RunBlobs): Promise<string> {
  if (typeof payload === "string") return payload;
  return textOf(await blobs.get(payload.sha256));
}

export function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
}

/** The hashes of all the blobs that an event refers to: its long texts, its files and the source. */
export function blobsIn(event: NewEvent): string[] {
  const { type, data } = event;
  const brief = latestBrief([event]);
  const files = type === "tool.finished" || type === "agent.saved" ? data.files : (brief?.files ?? []);
  return [...payloadsOf(event), ...files, brief?.source ?? ""].flatMap((each) =>
    typeof each === "string" ? [] : each.sha256,
  );
}

/** The texts that an event holds or refers to. */
function payloadsOf({ type, data }: NewEvent): Payload[] {
  switch (type) {
    case "step.planned":
      return data.calls.map((call) => call.arguments);
    case "model.finished":
      return [data.text, data.replay ?? "", ...data.calls.map((call) => call.arguments)];
    case "agent.started":
      return [data.message];
    case "agent.finished":
      return [data.message, ...data.calls.map((call) => call.arguments)];
    case "memory.summarised":
      return [data.summary];
    case "run.resumed":
      return data.answer?.kind === "allow" ? [data.answer.arguments ?? ""] : [];
    case "tool.finished":
      return [data.output];
    case "question.started":
      return [data.instructions, data.material];
    case "question.finished":
      return [data.text];
    default:
      return [];
  }
}
