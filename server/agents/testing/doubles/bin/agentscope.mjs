#!/usr/bin/env node
// Stands in for the Python that runs service.py. Its events have the shapes and the order of agentscope-runtime 1.1.6.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { work } from "../lib/agent.mjs";

// It is given only the variables that the real service reads, so the two cannot drift apart.
const source = readFileSync(process.argv[2], "utf8");
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => source.includes(`"${name}"`)));

createServer(async (request, response) => {
  if (request.headers.authorization !== `Bearer ${env.RUNLENS_SERVICE_TOKEN}`)
    return response.writeHead(401).end("Wrong token.");
  if (request.url !== "/process") return response.end('{"status":"healthy"}');
  const body = await json(request);
  response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" });
  let number = 0;
  await answer(body, (event) =>
    response.write(`data: ${JSON.stringify({ sequence_number: number++, error: null, ...event })}\n\n`),
  );
  response.end();
}).listen(Number(env.RUNLENS_SERVICE_PORT), "127.0.0.1");

async function answer({ input, session_id }, send) {
  const response = { object: "response", id: `response_${randomUUID()}`, session_id };
  function message(type, role, part) {
    const head = { object: "message", id: `msg_${randomUUID()}`, type, role, code: null, message: null };
    const content = { object: "content", index: 0, msg_id: head.id, ...part };
    send({ ...head, status: "in_progress", content: null });
    send({ ...content, status: "in_progress" });
    send({ ...content, status: "completed" });
    send({ ...head, status: "completed", content: [content] });
  }
  send({ ...response, status: "created" });
  send({ ...response, status: "in_progress" });

  const file = path.join(process.env.HOME, `${session_id}.json`);
  const messages = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
  messages.push({ role: "user", content: input[0].content[0].text });
  const { RUNLENS_MODEL_URL: url, RUNLENS_MODEL_KEY: key, RUNLENS_MODEL: model } = env;
  const tool = "execute_shell_command";
  try {
    await work(
      { url, key, model, tool, messages },
      {
        reply: (text) => text && message("message", "assistant", { type: "text", text }),
        call: (call_id, call) =>
          message("plugin_call", "assistant", { type: "data", data: { call_id, ...call } }),
        result(call_id, { code, output }) {
          const text = `<returncode>${code}</returncode><stdout>${output}</stdout>`;
          const data = { call_id, name: tool, output: JSON.stringify([{ type: "text", text }]) };
          message("plugin_call_output", "tool", { type: "data", data });
          return text;
        },
      },
    );
    writeFileSync(file, JSON.stringify(messages));
    send({ ...response, status: "completed" });
  } catch (error) {
    const message = `Unknown agent error: APIStatusError: Error code: ${error.status} - ${error.message}`;
    send({ ...response, status: "failed", error: { code: "AGENT_UNKNOWN_ERROR", message } });
  }
}
