// The agent inside both doubles. It calls its model, and runs the model's commands, for real.
import { execFile } from "node:child_process";

/** `on` hears of each reply, call and result. Rejects if the model does. `messages` grows as it goes. */
export async function work({ url, key, model, tool, messages }, on) {
  const parameters = { type: "object", properties: { command: { type: "string" } } };
  const tools = [{ type: "function", function: { name: tool, parameters } }];
  for (;;) {
    const response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ model, messages, tools }),
    });
    const body = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.error.message), { status: response.status });
    const { message } = body.choices[0];
    messages.push(message);
    on.reply(message.content ?? "");
    if (!message.tool_calls?.length) return;
    for (const { id, function: call } of message.tool_calls) {
      on.call(id, call);
      const content = on.result(id, await run(JSON.parse(call.arguments).command));
      messages.push({ role: "tool", tool_call_id: id, content });
    }
  }
}

/** Both real agents keep their keys from their commands. */
function run(command) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/KEY|TOKEN/.test(name)));
  return new Promise((resolve) =>
    execFile("sh", ["-c", command], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}
