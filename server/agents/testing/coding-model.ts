// A model that codes by a script, in whichever format and with whichever tools its caller has.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { chatBody, chatEvents, responseBody, responseEvents } from "../../models/testing/wire";
import { callFor, toolsOf } from "./coding-tools";

/**
 * One reply. `say` is a turn's last message: the native runtime gets it as a call that hands it in.
 * `fail` answers with that status, quoting the caller's key as real endpoints do. `hang` never answers,
 * and `drop` cuts the connection.
 * `tokens` is the input that the reply is billed for.
 */
export type CodingStep = { tokens?: number } & (
  | { run: string }
  | { write: string; content: string }
  | { say: string }
  | { fail: number }
  | { hang: true }
  | { drop: true }
);

/** Its steps answer requests that hold the words `when`, or any. A function may wait, to hold the agent there. */
export interface CodingTask {
  when?: string;
  steps: (CodingStep | ((request: any) => CodingStep | Promise<CodingStep>))[];
}

export const CODING_KEY = "sk-coding-model-secret";
export const USUAL_TOKENS = { input: 100, output: 10 };

/** Each request takes the next step of the first task that fits it and has any left. */
export async function startCodingModel(...script: CodingTask[]) {
  const tasks: CodingTask[] = [];
  const add = (...more: CodingTask[]) =>
    tasks.push(...more.map((task) => ({ ...task, steps: [...task.steps] })));
  add(...script);
  const requests: { url: string; headers: any; body: any; text: string }[] = [];
  let handIn: string | undefined;

  async function replyTo(request) {
    const tools = toolsOf(request.body);
    // An agent's own housekeeping, such as naming a session.
    if (tools.size === 0) return { text: "{}" };
    const last = request.body.messages?.at(-1);
    if (handIn && last?.tool_call_id === handIn) return { text: "Done." };

    const task = tasks.find(({ when = "", steps }) => steps.length > 0 && request.text.includes(when));
    const next = task?.steps.shift();
    if (!next) return { status: 400, message: "The script has no more steps." };
    const step = typeof next === "function" ? await next(request) : next;
    if ("hang" in step) return new Promise<never>(() => {});
    if ("drop" in step) return step;
    if ("fail" in step) return { status: step.fail, message: `The script refuses ${CODING_KEY}.` };
    const call = callFor(step, tools);
    if (call && "say" in step) handIn = `scripted_${requests.indexOf(request) + 1}_0`;
    return { tokens: step.tokens, ...(call ? { calls: [call] } : { text: (step as any).say }) };
  }

  const server = createServer(async (incoming, response) => {
    const { url, headers } = incoming;
    const body: any = await json(incoming).catch(() => ({}));
    const request = { url, headers, body, text: JSON.stringify(body) };
    const number = requests.push(request);
    const hasKey =
      headers.authorization === `Bearer ${CODING_KEY}` || headers["x-goog-api-key"] === CODING_KEY;
    const reply: any = hasKey ? await replyTo(request) : { status: 401, message: "That is not the key." };
    if (reply.drop) return void response.destroy();
    const send = (status, type, text) => response.writeHead(status, { "content-type": type }).end(text);
    if (reply.status) {
      const error = { code: reply.status, message: reply.message };
      return send(reply.status, "application/json", JSON.stringify({ error }));
    }
    const { whole, events } = inFormatOf(request, reply, number);
    if (!body.stream && !url.includes(":stream")) return send(200, "application/json", JSON.stringify(whole));
    const lines = events.map((each) =>
      typeof each === "string" ? each : `data: ${JSON.stringify(each)}\n\n`,
    );
    send(200, "text/event-stream", lines.join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as any).port}`;

  return {
    /** For Gemini's format. */
    origin,
    /** For OpenAI's two. */
    baseUrl: `${origin}/v1`,
    /** The key that it takes, for `apiKeyEnv: CODING_MODEL_KEY`. */
    env: { CODING_MODEL_KEY: CODING_KEY },
    requests,
    add,
    stepsLeft: () => tasks.flatMap(({ steps }) => steps),
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
export type CodingModel = Awaited<ReturnType<typeof startCodingModel>>;

function inFormatOf({ url, body }, { text, calls = [], tokens = USUAL_TOKENS.input }, number: number) {
  const { output } = USUAL_TOKENS;
  if (url.includes("/models/")) {
    const parts =
      text === undefined ? calls.map(([name, args]) => ({ functionCall: { name, args } })) : [{ text }];
    const whole = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: tokens,
        candidatesTokenCount: output,
        totalTokenCount: tokens + output,
      },
    };
    return { whole, events: [whole] };
  }
  const usage = { prompt_tokens: tokens, completion_tokens: output, total_tokens: tokens + output };
  if (url.endsWith("/responses")) {
    const bare = responseBody({ text, calls, usage }, number);
    // Codex's `exec` takes code, not JSON.
    bare.output = bare.output.map(({ arguments: input, ...item }: any) =>
      item.name === "exec" ? { ...item, type: "custom_tool_call", input } : { ...item, arguments: input },
    );
    const whole = { ...bare, id: `resp_${number}`, usage: { ...bare.usage, total_tokens: tokens + output } };
    return { whole, events: responseEvents(whole) };
  }
  const names = { id: `chat_${number}`, created: 0, model: body.model };
  const whole = { ...names, ...chatBody({ text, calls, usage }, number) };
  const chunk = (event) =>
    typeof event === "string" ? event : { ...names, object: "chat.completion.chunk", ...event };
  return { whole, events: chatEvents(whole, body).map(chunk) };
}
