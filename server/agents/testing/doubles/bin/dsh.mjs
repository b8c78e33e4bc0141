#!/usr/bin/env node
// Stands in for `dsh --profile sdk`. Its messages have the shapes and the order of dsh-sdk-jsonrpc-server 0.0.1-rc.5.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { work } from "../lib/agent.mjs";

const write = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
if (existsSync(".env")) throw new Error("dsh: .env sets a name which only the launching environment may set");
let model;
let seq = 0;

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize" && params.provider === "deepseek-official") {
    ({ model } = params);
    process.chdir(params.cwd);
    write({ id, result: { serverInfo: { name: "deepseek-harness-sdk-runtime", version: "0.0.1" } } });
  } else if (method === "session/prompt") await prompt(id, params);
  else
    write({ id, error: { code: -32603, message: `unknown DeepSeek Harness SDK runtime method: ${method}` } });
}

async function prompt(id, { sessionId, contentBlocks }) {
  const status = (status) => write({ method: "session.status", params: { sessionId, status } });
  const event = (type, data) =>
    write({
      method: "session.event",
      params: { sessionId, event: { type, seq: seq++, time: Date.now(), data: { turn: 1, ...data } } },
    });
  status("running");
  event("turn/start");
  write({ id, result: { messageId: randomUUID() } });

  const { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: key } = process.env;
  const messages = [{ role: "user", content: contentBlocks[0].text }];
  const reason = await work(
    { url, key, model, tool: "bash", messages },
    {
      reply(text) {
        event("assistant/chunk", { chunk: { type: "text-delta", index: 0, text } });
        event("assistant/message", {
          message: { role: "assistant", content: text ? [{ type: "text", text }] : [] },
        });
      },
      call: (callId, call) => event("tool/call", { callId, ...call }),
      result(callId, { code, output }) {
        const text = code
          ? `${output.trimEnd() || "(no output)"}\n[exit code: ${code}]`
          : output || "(no output)";
        const content = [
          { type: "tool-result", toolCallId: callId, content: [{ type: "text", text }], isError: false },
        ];
        event("tool/result", { message: { source: { kind: "tool", callId }, content, role: "user" } });
        return text;
      },
    },
  ).then(
    () => ({ kind: "completed" }),
    ({ message, status }) => ({ kind: "error", error: { message, code: `HTTP_${status}`, status } }),
  );
  event("turn/end", { reason });
  status("idle");
}
