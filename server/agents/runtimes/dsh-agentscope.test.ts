// What is particular to these two. The conformance suite holds what every provider must do.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { agentsSchema, readAgents } from "../config";
import { startCodingModel } from "../testing/coding-model";
import { AGENTSCOPE_COMMAND, DSH_COMMAND } from "../testing/doubles";
import { noSandbox, testCheckouts } from "../testing/repository";
import { agentscope } from "./agentscope";
import { dsh } from "./dsh";

let model;
let shop;
beforeAll(async () => {
  model = await startCodingModel();
  shop = testCheckouts({ ".env": "BROWSER=none\n", "a.txt": "one\n" });
});
afterAll(() => model.stop());

function runtimeOf(id, section) {
  const given = { model: "scripted", baseUrl: model.baseUrl, apiKeyEnv: "CODING_MODEL_KEY", ...section };
  return { dsh, agentscope }[id](readAgents(agentsSchema.parse({ [id]: given }), model.env)[id]);
}

async function take(id, section) {
  const steps = [];
  const { signal } = new AbortController();
  const turn = { message: "Go.", session: null, signal, report: (step) => steps.push(step), spend() {} };
  const outcome = await shop.checkouts
    .withClone(shop.request(), (clone) => runtimeOf(id, section).takeTurn(turn, clone))
    .catch((error) => error);
  return { outcome, steps, told: steps.map(({ kind, title, failed }) => [kind, title, failed]) };
}

describe.skipIf(noSandbox).each([
  ["dsh", DSH_COMMAND],
  ["agentscope", AGENTSCOPE_COMMAND],
])("%s", (id, command) => {
  it("tells a command that failed from one that did not, whatever it printed", async () => {
    const long = "seq 100000; printf '\\377'";
    model.add({ steps: [{ run: "cat a.txt; exit 3" }, { run: long }, { say: "完成。" }] });
    const { outcome, told, steps } = await take(id, { command });
    expect(outcome).toMatchObject({ kind: "finished", message: "完成。" });
    expect(told).toEqual([
      ["command", "cat a.txt; exit 3", true],
      ["command", long, false],
    ]);
    expect(steps[0].detail).toContain("one\n");
  });
});

describe.skipIf(noSandbox)("dsh's messages", () => {
  /** Answers `initialize`, and then the prompt with these lines. OWN stands for the session's id. */
  const saying = (...messages) => ({
    command: [
      "sh",
      "-c",
      `read l; echo '{"id":"initialize","result":{}}'; read -r l; s=\${l#*sessionId\\":\\"}; printf '%s\\n' "$@" | sed "s/OWN/\${s%%\\"*}/"`,
      "sh",
      ...messages.map((message) => JSON.stringify(message)),
    ],
  });
  const event = (type, data, sessionId = "OWN") => ({
    method: "session.event",
    params: { sessionId, event: { type, data } },
  });
  const idle = (sessionId = "OWN") => ({ method: "session.status", params: { sessionId, status: "idle" } });
  const words = (text, session?) =>
    event("assistant/message", { message: { content: [{ type: "text", text }] } }, session);
  const call = (name, args, session?) =>
    event("tool/call", { callId: "c", name, arguments: JSON.stringify(args) }, session);
  const result = (text, isError, session?) =>
    event(
      "tool/result",
      {
        message: {
          content: [{ type: "tool-result", toolCallId: "c", content: [{ type: "text", text }], isError }],
        },
      },
      session,
    );
  const end = (kind, session?) => event("turn/end", { reason: { kind } }, session);

  it("become steps, and only its own session's end is the turn's", async () => {
    const { outcome, told } = await take(
      "dsh",
      saying(
        idle(),
        event("assistant/message", { message: { content: [{ type: "reasoning", text: "Hm." }] } }),
        words("I will look."),
        call("read", { file_path: "nope" }),
        result("Error: not found", true),
        call("subagent_fork", { prompt: "Write it." }),
        call("write", { file_path: "./b.txt", content: "x" }, "child"),
        result("Created file", false, "child"),
        end("error", "child"),
        idle("child"),
        result("Written.", false),
        event("llm/retry", { failure: { message: "Busy" } }),
        event("of/a-later-version", {}),
        words("Done."),
        words("A child's words.", "child"),
        end("completed"),
        idle(),
      ),
    );
    expect(outcome).toEqual({ kind: "finished", message: "Done.", session: null });
    expect(told).toEqual([
      ["thought", "Hm.", false],
      ["message", "I will look.", false],
      ["read", "nope", true],
      ["edit", "b.txt", false],
      ["tool", "subagent_fork", false],
      ["warning", "It asks its model again, after: Busy", false],
      ["thought", "A child's words.", false],
    ]);
  });

  it.each([
    [[words("Half a"), end("max-tokens"), idle()], "cut off at the limit"],
    [[end("aborted"), idle()], "Its turn ended as aborted."],
    [
      [{ id: "session/prompt", error: { message: "shutting down" } }],
      "refused session/prompt: shutting down",
    ],
    [[words("Done."), idle()], "ended before its turn did"],
  ])("are no success without a completed turn: %#", async (messages, cause) => {
    const { outcome } = await take("dsh", saying(...messages));
    expect(outcome).toMatchObject({ code: "agent_failed", message: expect.stringContaining(cause) });
  });
});

describe.skipIf(noSandbox)("an AgentScope service", () => {
  const SERVER = `const [status, body] = process.argv.slice(1);
    require("http").createServer((request, response) => {
      response.writeHead(+status).write(body, () => body.includes("crash") && request.method === "POST" ? process.exit(7) : response.end());
    }).listen(process.env.RUNLENS_SERVICE_PORT, "127.0.0.1")`;
  const answering = (status, body) => ({ command: [process.execPath, "-e", SERVER, String(status), body] });
  const sending = (...events) =>
    answering(200, events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  const message = (type, ...content) => ({
    object: "message",
    status: "completed",
    type,
    role: "assistant",
    content,
  });
  const call = (name, args) =>
    message("plugin_call", { data: { call_id: "c", name, arguments: JSON.stringify(args) } });
  const result = (text) =>
    message("plugin_call_output", {
      data: { call_id: "c", output: JSON.stringify([{ type: "text", text }]) },
    });

  it("has its events made into steps", async () => {
    const { outcome, told } = await take(
      "agentscope",
      sending(
        message("reasoning", { text: "Hm." }),
        message("message", { text: "I will look." }),
        call("view_text_file", { file_path: "nope" }),
        result("Error: The file nope does not exist."),
        call("write_text_file", { file_path: "b.txt", content: "x" }),
        result("Create and write b.txt successfully."),
        message("message", { text: "Do" }, { text: "ne." }),
        { object: "response", status: "completed", error: null },
      ),
    );
    expect(outcome).toEqual({ kind: "finished", message: "Done.", session: null });
    expect(told).toEqual([
      ["thought", "Hm.", false],
      ["message", "I will look.", false],
      ["read", "nope", true],
      ["edit", "b.txt", false],
    ]);
  });

  it("leaves word of the command in which it died", async () => {
    const { outcome, steps } = await take(
      "agentscope",
      sending(call("execute_shell_command", { command: "crash" })),
    );
    expect(outcome.message).toContain("ended before its turn did, with exit code 7");
    expect(steps).toMatchObject([{ kind: "command", title: "crash", detail: "It had not ended." }]);
  });

  it.each([
    [{ command: ["sh", "-c", "echo No module named agentscope >&2; exit 1"] }, "No module named agentscope"],
    [{ command: ["sleep", "60"], startSeconds: 0.2 }, "did not answer in 0.2 s"],
    [answering(404, "Not Found"), "POST /process got 404: Not Found"],
    [sending({ error: "No runner" }), "failed: No runner"],
    [sending({ object: "response", status: "incomplete", error: null }), "ended as incomplete"],
  ])("fails with its cause: %#", async (section, cause) => {
    const { outcome } = await take("agentscope", section);
    expect(outcome).toMatchObject({ code: "agent_failed", message: expect.stringContaining(cause) });
  });

  it("is resumed only if it is known to keep its sessions", async () => {
    const canResume = async (section) => (await runtimeOf("agentscope", section).status()).canResume;
    expect(await canResume({})).toBe(true);
    expect(await canResume({ command: ["own"] })).toBe(false);
    expect(await canResume({ command: ["own"], keepsSessions: true })).toBe(true);
  });
});
