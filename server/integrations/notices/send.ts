import type { Destination } from "../destinations";
import type { Message } from "./message";
import { type Outcome, SERVICES, THROTTLED_MS } from "./services";

export const TIMEOUT_MS = 15_000;
const ANSWER_BYTES = 4096;
const LONGEST_HOLD_MS = 60 * 60_000;

/** Makes one attempt. */
export async function send(
  { kind, url, secret }: Destination & { url: string },
  message: Message,
): Promise<Outcome> {
  const service = SERVICES[kind];
  const { body, headers } = service.request(message, {
    secret,
    timestamp: `${Math.floor(Date.now() / 1000)}`,
  });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal,
    });
    if (service.read) return service.read(response.status, await openingOf(response)) ?? byStatus(response);
    await response.body?.cancel();
    return byStatus(response);
  } catch (error) {
    if (signal.aborted) return { kind: "try-again", error: `No answer came in ${TIMEOUT_MS / 1000} s.` };
    const { code } = Object(error instanceof Error && error.cause);
    return { kind: "try-again", error: `The connection failed${code ? ` (${code})` : ""}.` };
  }
}

function byStatus({ ok, status, headers }: Response): Outcome {
  if (ok) return { kind: "sent" };
  const error = `It answered ${status}${status < 400 ? ", a redirect, which is never followed" : ""}.`;
  if (status < 500 && status !== 408 && status !== 429) return { kind: "refused", error };
  const holdMs = waitOf(headers.get("retry-after")) ?? (status === 429 ? THROTTLED_MS : undefined);
  return { kind: "try-again", error, holdMs };
}

/** `Retry-After` gives seconds or a date. */
function waitOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms >= 0 ? Math.min(ms, LONGEST_HOLD_MS) : undefined;
}

async function openingOf({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const part of body ?? []) {
    bytes = Buffer.concat([bytes, part]);
    if (bytes.length >= ANSWER_BYTES) break;
  }
  return bytes.toString().trim();
}
