import { EventEmitter } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { carefulAnswer } from "@/plugins/feedbacklens/model/testing/careful-answer";
import { sha256 } from "@/server/runtime/hash";
import { scriptFor } from "./jobs";
import { listen } from "./loopback";
import type { Random } from "./random";
import { type ModelRequest, type Post, turnName } from "./records";

const chatSchema = z.object({
  model: z.string(),
  messages: z.array(z.object({ role: z.string(), content: z.string().nullish().transform(String) })),
  tools: z.array(z.unknown()).optional(),
});
const postSchema = z.object({ text: z.string() });

/** A call that a process is waiting on. `goal` is its run's, where the call shows that. */
interface OpenCall {
  process: string;
  goal?: string;
}

/**
 * The model and the webhook, which keep their own records. Each process has an address of its own for
 * them, so they know who calls. A call is emitted once it is recorded, and before it is answered.
 */
export class Doubles extends EventEmitter<{ model: [process: string]; webhook: [process: string] }> {
  readonly requests: ModelRequest[] = [];
  readonly posts: Post[] = [];
  readonly open = new Set<OpenCall>();
  private port = 0;
  private readonly server = createServer(async (request, response) => {
    const [, process = "", service] = request.url?.split("/") ?? [];
    const body = await json(request).catch(() => null);
    if (!body) return void response.destroy();
    const call: OpenCall = { process };
    this.open.add(call);
    response.on("close", () => this.open.delete(call));
    const answer = await (service === "webhook" ? this.receive(call, body) : this.complete(call, body));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });

  constructor(private readonly random: Random) {
    super();
  }

  async start(): Promise<void> {
    // A frozen process must not find its idle connection closed, which would be a fault of the doubles.
    this.server.keepAliveTimeout = 0;
    this.port = await listen(this.server);
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  envFor(process: string): Record<string, string> {
    const base = `http://127.0.0.1:${this.port}/${process}`;
    return {
      RUNLENS_MODEL: "scripted",
      OPENAI_BASE_URL: `${base}/v1`,
      OPENAI_API_KEY: "sk-scripted",
      TEAM_WEBHOOK: `${base}/webhook`,
    };
  }

  private async receive({ process }: OpenCall, body: unknown): Promise<string> {
    this.posts.push({ ...postSchema.parse(body), process, at: Date.now() });
    this.emit("webhook", process);
    await sleep(this.random.between(100, 900));
    return "ok";
  }

  private async complete(call: OpenCall, body: unknown): Promise<object> {
    const chat = chatSchema.parse(body);
    const texts = (role: string) =>
      chat.messages.filter((each) => each.role === role).map(({ content }) => content);
    const id = `request_${this.requests.length + 1}`;
    let work: string;
    let message: { content: string | null; tool_calls?: object[] };
    if (chat.tools) {
      call.goal = /^(?:Goal|Your task): (.*)/m.exec(texts("user").join("\n"))?.[1] ?? "";
      const turn = texts("assistant").length;
      const step = scriptFor(call.goal, texts("tool"))[turn] ?? "Done.";
      work = turnName(call.goal, turn + 1);
      message =
        typeof step === "string"
          ? { content: step }
          : { content: null, tool_calls: [{ id, type: "function", function: callOf(...step) }] };
    } else {
      work = sha256(JSON.stringify([...texts("system"), ...texts("user")]));
      message = { content: JSON.stringify(carefulAnswer(chat)) };
    }
    this.requests.push({ id, work, process: call.process, at: Date.now() });
    this.emit("model", call.process);
    await sleep(this.random.between(100, 1200));
    return {
      object: "chat.completion",
      choices: [
        {
          index: 0,
          message: { role: "assistant", ...message },
          finish_reason: message.tool_calls ? "tool_calls" : "stop",
        },
      ],
      usage: { prompt_tokens: 100, completion_tokens: 10 },
    };
  }
}

const callOf = (name: string, args: object) => ({ name, arguments: JSON.stringify(args) });
