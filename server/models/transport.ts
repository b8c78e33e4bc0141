import { createParser } from "eventsource-parser";
import OpenAI, { APIError } from "openai";
import type { OnOutput } from "../runtime/ports";
import { apiRootOf, type Endpoint } from "./endpoint";
import { BadReply, Fault } from "./fault";
import { PROFILES } from "./profiles";
import { writtenIn } from "./written";

const IDLE_SECONDS = 180;
/** A stream wraps each token in some 300 bytes, so this is more than any model's longest reply. */
const MAX_REPLY_MB = 64;

/** Stands for `data: [DONE]` among a reply's events. */
export const DONE = Symbol("done");

export type Send = (client: OpenAI) => { asResponse(): Promise<Response> };

class Client extends OpenAI {
  /** The package keeps only a body's `error` field, which several endpoints do not use. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ) {
    return new APIError(status, { fault: new Fault(body ?? text, status, headers) }, undefined, headers);
  }
}

/** The JSON events of one request's reply. A server that does not stream gives one: its whole body. */
export async function* exchange(
  endpoint: Endpoint,
  send: Send,
  signal: AbortSignal,
  onOutput: OnOutput,
): AsyncGenerator<unknown> {
  const { idleSeconds = IDLE_SECONDS } = endpoint;
  const guard = new AbortController();
  const idle = setTimeout(() => guard.abort(new BadReply("silent", `${idleSeconds} s`)), idleSeconds * 1000);
  const follow = () => guard.abort(signal.reason);
  signal.addEventListener("abort", follow);
  let received = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      idle.refresh();
      received += chunk.length;
      if (received > MAX_REPLY_MB * 2 ** 20) guard.abort(new BadReply("endless", `${MAX_REPLY_MB} MB`));
      else stream.enqueue(chunk);
    },
  });
  try {
    signal.throwIfAborted();
    yield* eventsOf(await send(clientFor(endpoint, guard.signal, meter)).asResponse(), onOutput);
  } catch (error) {
    guard.signal.throwIfAborted();
    throw error instanceof APIError && error.error?.fault instanceof Fault ? error.error.fault : error;
  } finally {
    clearTimeout(idle);
    signal.removeEventListener("abort", follow);
    guard.abort();
  }
}

function clientFor(endpoint: Endpoint, signal: AbortSignal, meter: TransformStream<Uint8Array, Uint8Array>) {
  const { apiKey, profile } = endpoint;
  const { root, query } = apiRootOf(endpoint);
  // Only these: the package adds headers from the environment, which were not meant for this host.
  const headers = new Headers({ "content-type": "application/json", "user-agent": "RunLens" });
  const { keyHeader } = PROFILES[profile];
  if (apiKey) headers.set(keyHeader, keyHeader === "authorization" ? `Bearer ${apiKey}` : apiKey);
  return new Client({
    baseURL: root,
    defaultQuery: query,
    apiKey: "unused",
    maxRetries: 0,
    logLevel: "off",
    async fetch(url, init) {
      // A redirect would take the text, and the key, to a host that nobody agreed to.
      const response = await fetch(url, { ...init, headers, signal, redirect: "manual" });
      return new Response(response.body?.pipeThrough(meter), response);
    },
  });
}

/** By what the body holds, since servers label it in every way. */
async function* eventsOf({ body }: Response, onOutput: OnOutput): AsyncGenerator<unknown> {
  const ready: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => data.trim() && ready.push(data) });
  let whole: string | null = "";
  const read = (json: string, otherwise: BadReply["kind"]) => {
    const event = parse(json, otherwise);
    onOutput(writtenIn(event));
    return event;
  };
  try {
    for await (const text of textOf(body)) {
      parser.feed(text);
      if (whole !== null) whole = ready.length > 0 ? null : whole + text;
      for (const data of ready.splice(0)) yield data.startsWith("[DONE]") ? DONE : read(data, "broken");
    }
    if (whole !== null) yield read(whole, /^\s*(:|$)/.test(whole) ? "broken" : "unreadable");
  } catch (error) {
    // It broke off before its first whole event, or inside a body that is not streamed.
    if (error instanceof BadReply && /^\s*([{:]|data:|event:)/.test(whole ?? ""))
      onOutput(whole?.replace(/^:.*/gm, "").trim() ?? "");
    throw error;
  }
}

async function* textOf(body: Response["body"]): AsyncGenerator<string> {
  try {
    yield* body?.pipeThrough(new TextDecoderStream()) ?? [];
  } catch {
    throw new BadReply("broken");
  }
  // Ends a last event that lacks its blank line.
  yield "\n\n";
}

function parse(json: string, otherwise: BadReply["kind"]): unknown {
  let event: unknown;
  try {
    event = JSON.parse(json);
  } catch {
    throw new BadReply(otherwise);
  }
  const first = Array.isArray(event) ? event[0] : event;
  if (first?.error || first?.type === "error" || first?.object === "error") throw new Fault(first);
  return event;
}
