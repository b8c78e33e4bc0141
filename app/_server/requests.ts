import type { z } from "zod";
import { idempotencyKeySchema, listEventsSchema, parseOrRefuse, Refusal } from "@/server/workbench/api";

const MAX_JSON_BYTES = 2 ** 20;

export async function jsonBody<Output>(request: Request, schema: z.ZodType<Output>): Promise<Output> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bodyOf(request)) {
    size += part.length;
    if (size > MAX_JSON_BYTES)
      throw new Refusal("too_large", "A JSON body may be at most 1 MB. Send files to POST /api/files.");
    parts.push(part);
  }
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(Buffer.concat(parts)) || "{}");
  } catch (error) {
    throw new Refusal("invalid_request", `The body must be JSON (${String(error)}).`);
  }
  return parseOrRefuse(schema, json);
}

/** What the reader leaves is read and dropped: left unread, it would block the connection's next request. */
export async function* bodyOf({ body }: Request): AsyncGenerator<Uint8Array> {
  try {
    yield* body?.values({ preventCancel: true }) ?? [];
  } finally {
    body?.pipeTo(new WritableStream()).catch(() => {});
  }
}

/** A parameter that is blank counts as left out. */
export function queryOf<Output>(request: Request, schema: z.ZodType<Output>): Output {
  const given = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  return parseOrRefuse(schema, Object.fromEntries(given));
}

/** The event after which a stream of a run's events is to begin. */
export function streamStart(request: Request): number {
  const after = request.headers.get("last-event-id") ?? queryOf(request, listEventsSchema).after;
  return parseOrRefuse(listEventsSchema.shape.after, after, "Last-Event-ID");
}

export function idempotencyKeyOf({ headers }: Request): string | null {
  return parseOrRefuse(idempotencyKeySchema, headers.get("idempotency-key"), "Idempotency-Key");
}
