import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * `calls` are [tool, arguments] pairs, the arguments an object or raw text. A reply with `status` is
 * sent as it is, with its `body` and `headers`. `drop` cuts the connection.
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
}

/** A function may wait, to hold the run at that turn. */
export type ScriptStep = ScriptedReply | ((request: any) => ScriptedReply | Promise<ScriptedReply>);

export const neverAnswers: ScriptStep = () => new Promise(() => {});

/** A Chat Completions server on loopback that plays its script in order, and refuses a request past the end. */
export async function startScriptedModel(steps: ScriptStep[] = []) {
  const script = [...steps];
  const requests: any[] = [];
  const server = createServer(async (request, response) => {
    const body = { ...((await json(request)) as object), headers: request.headers, abandoned: false };
    response.on("close", () => (body.abandoned = !response.writableEnded));
    const turn = requests.push(body);
    const step = script.shift() ?? {
      status: 400,
      body: { error: { message: "The script has no more replies." } },
    };
    const reply = typeof step === "function" ? await step(body) : step;
    if (reply.drop) return void response.destroy();
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.status ? (reply.body ?? {}) : completion(reply, turn)));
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

function completion({ text, calls = [], finishReason, usage }: ScriptedReply, turn: number) {
  const toolCalls = calls.map(([name, args = {}], index) => ({
    id: `scripted_${turn}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const message = {
    role: "assistant",
    content: text ?? null,
    ...(calls.length > 0 && { tool_calls: toolCalls }),
  };
  return {
    object: "chat.completion",
    choices: [
      { index: 0, message, finish_reason: finishReason ?? (calls.length > 0 ? "tool_calls" : "stop") },
    ],
    usage: usage === undefined ? { prompt_tokens: 100, completion_tokens: 10 } : usage,
  };
}
