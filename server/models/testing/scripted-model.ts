import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { chatBody, chatEvents, responseBody, responseEvents } from "./wire";

/**
 * `calls` are [tool, arguments] pairs, the arguments an object or raw text. A reply with `status` is
 * sent as it is, with its `body` and `headers`. `drop` cuts the connection. `events` are streamed as
 * they are, a string as raw text, and `ending` says what follows them. `whole` ignores a request to stream.
 */
export interface ScriptedReply {
  text?: string;
  calls?: [string, unknown?][];
  finishReason?: string;
  usage?: { prompt_tokens: number; completion_tokens: number } | null;
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
  drop?: boolean;
  events?: Iterable<object | string>;
  ending?: "close" | "late" | "drop" | "hang";
  whole?: boolean;
}

/** A function may wait, to hold the run at that turn. */
export type ScriptStep = ScriptedReply | ((request: any) => ScriptedReply | Promise<ScriptedReply>);

export const neverAnswers: ScriptStep = () => new Promise(() => {});

/** A server of both APIs on loopback that plays its script in order, and refuses a request past the end. */
export async function startScriptedModel(steps: ScriptStep[] = []) {
  const script = [...steps];
  const requests: any[] = [];
  const server = createServer(async (request, response) => {
    const body: any = {
      ...((await json(request)) as object),
      headers: request.headers,
      url: request.url,
      clientPort: request.socket.remotePort,
      abandoned: false,
    };
    response.on("close", () => (body.abandoned = !response.writableEnded));
    const turn = requests.push(body);
    const step = script.shift() ?? {
      status: 400,
      body: { error: { message: "The script has no more replies." } },
    };
    const reply = typeof step === "function" ? await step(body) : step;
    if (reply.drop) return void response.destroy();
    const [bodyOf, eventsOf] = request.url.includes("/responses")
      ? [responseBody, responseEvents]
      : [chatBody, chatEvents];
    if (reply.events || (body.stream && !reply.status && !reply.whole))
      return stream(response, reply.events ?? eventsOf(bodyOf(reply, turn), body), reply.ending);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    const whole = reply.status ? (reply.body ?? {}) : bodyOf(reply, turn);
    response.end(typeof whole === "string" ? whole : JSON.stringify(whole));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as any).port}/v1`;

  return {
    baseUrl,
    requests,
    /** The replies still to come. Tests may add to it. */
    script,
    /** Makes this the model of a RunLens process. */
    env: { RUNLENS_MODEL: "scripted", OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: "sk-scripted-secret" },
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function stream(
  response,
  events: Iterable<object | string>,
  ending: ScriptedReply["ending"] = "close",
) {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  for (const event of events) {
    const text = typeof event === "string" ? event : `data: ${JSON.stringify(event)}\n\n`;
    await new Promise((sent) => response.write(text, sent));
    if (response.destroyed) return;
  }
  if (ending === "close") response.end();
  if (ending === "late") setTimeout(() => response.end(), 10);
  if (ending === "drop") response.socket.end();
}
