// A model on loopback that takes file_summary through a number of reads, at whatever pace a benchmark sets.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { seededRandom } from "@/plugins/feedbacklens/random";

const LINE_CHARACTERS = 100;
const requestSchema = z.object({ messages: z.array(z.object({ role: z.string() })) });

export interface Script {
  reads: number;
  linesPerRead: number;
  /** The reply to a run's turn, counted from 0, waits for this. */
  before?(turn: number): Promise<unknown> | undefined;
}

/** Words that compress about as prose does, with enough lines for no two reads to be alike. */
export function documentFor({ reads, linesPerRead }: Script): Blob {
  const random = seededRandom();
  const words = Array.from({ length: 2000 }, () => Math.floor(random() ** 4 * 36 ** 7).toString(36));
  const line = () => Array.from({ length: 40 }, () => words[Math.floor(random() ** 3 * words.length)]);
  const lines = Array.from({ length: reads * linesPerRead + 1 }, () => line().join(" "));
  return new Blob(lines.map((text) => `${text.slice(0, LINE_CHARACTERS - 1)}\n`));
}

export async function startModel(script: Script) {
  let replies = 0;
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    const turn = requestSchema.parse(body).messages.filter(({ role }) => role === "assistant").length;
    await script.before?.(turn);
    replies += 1;
    const calls = callsAt(turn, script, replies).map(([name, args], index) => ({
      index,
      id: `call_${turn}_${index}`,
      function: { name, arguments: JSON.stringify(args) },
    }));
    const delta = calls.length > 0 ? { tool_calls: calls } : { content: "Done." };
    const usage = { prompt_tokens: 10, completion_tokens: 10 };
    const chunk = JSON.stringify({ choices: [{ delta, finish_reason: "stop" }], usage });
    response.setHeader("content-type", "text/event-stream").end(`data: ${chunk}\n\ndata: [DONE]\n\n`);
  });
  server.requestTimeout = 0;
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    stop: () => server.close().closeAllConnections(),
  };
}

function callsAt(turn: number, { reads, linesPerRead }: Script, serial: number): [string, object][] {
  if (turn < reads)
    return [["read_text", { fromLine: turn * linesPerRead + 1, toLine: (turn + 1) * linesPerRead }]];
  if (turn > reads) return [];
  return [
    ["analyze_structure", {}],
    ["write_summary", { markdown: `# Summary ${serial}\n\nIt is a list of words.` }],
  ];
}
