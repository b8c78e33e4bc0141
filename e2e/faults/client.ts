import { setTimeout as sleep } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { z } from "zod";
import { newEventSchema, type RunEvent } from "@/server/runtime/events";
import type { Random } from "./random";

const FIRST_TIMEOUT_MS = 4000;
const RETRY_MS = 400;

export const eventSchema = z.intersection(z.object({ seq: z.int(), at: z.string() }), newEventSchema);

/** An answer that asking again would not change. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: a refusal with this status becomes undefined. */
export const ifRefused = (status: number) => (error: unknown) => {
  if (error instanceof Refused && error.status === status) return undefined;
  throw error;
};

type Init = { method?: string; body?: string; headers?: Record<string, string> };

/** A patient script behind a load balancer: it asks any server that is up, until one answers. */
export class Client {
  /** The server that each open request or stream is with. */
  readonly open = new Set<{ url: string }>();

  constructor(
    private readonly options: {
      urls(): string[];
      token: string;
      random: Random;
      signal: AbortSignal;
      log(line: string): void;
    },
  ) {}

  async get<Body>(path: string, schema: z.ZodType<Body>): Promise<Body> {
    return schema.parse(JSON.parse(String(await this.bytes(path))));
  }

  async post<Body>(
    path: string,
    body: string | object,
    schema: z.ZodType<Body>,
    headers = {},
  ): Promise<Body> {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    return schema.parse(JSON.parse(String(await this.bytes(path, { method: "POST", body: text, headers }))));
  }

  async bytes(path: string, init: Init = {}): Promise<Buffer> {
    for (let attempt = 1; ; attempt += 1) {
      const answer = await this.ask(path, init, FIRST_TIMEOUT_MS * attempt, async (response) => ({
        status: response.status,
        body: Buffer.from(await response.arrayBuffer()),
      }));
      if (answer && answer.status < 300) return answer.body;
      if (answer && answer.status < 500 && answer.status !== 429)
        throw new Refused(answer.status, `${init.method ?? "GET"} ${path}: ${answer.status} ${answer.body}`);
      this.options.log(`${init.method ?? "GET"} ${path}, try ${attempt}: ${answer?.status ?? "no answer"}`);
      await sleep(RETRY_MS, undefined, this.options);
    }
  }

  /** One connection to a run's live stream, for `ms` at most. */
  async stream(
    runId: string,
    lastSeq: number,
    ms: number,
    onEvent: (event: RunEvent) => void,
  ): Promise<void> {
    const headers = { accept: "text/event-stream", ...(lastSeq > 0 && { "last-event-id": String(lastSeq) }) };
    const wasServed = await this.ask(`/api/runs/${runId}/events`, { headers }, ms, async ({ ok, body }) => {
      if (!ok || !body) return body?.cancel();
      const messages = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for await (const { data } of messages) onEvent(eventSchema.parse(JSON.parse(data)));
      return true;
    });
    if (!wasServed) await sleep(RETRY_MS, undefined, this.options);
  }

  /** Undefined if no server is up, or the one that was asked broke off or took too long. */
  private async ask<Result>(
    path: string,
    init: Init,
    ms: number,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { urls, token, random, signal } = this.options;
    signal.throwIfAborted();
    if (urls().length === 0) return undefined;
    const request = { url: random.pick(urls()) };
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ms);
    this.open.add(request);
    try {
      const headers = { ...init.headers, authorization: `Bearer ${token}` };
      return await read(await fetch(request.url + path, { ...init, headers, signal: patience.signal }));
    } catch (error) {
      // Fetch reports every fault of the network as a TypeError.
      if (error instanceof TypeError || patience.signal.aborted) return undefined;
      throw error;
    } finally {
      clearTimeout(timer);
      this.open.delete(request);
    }
  }
}
