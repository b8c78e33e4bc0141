import { describe, expect, it } from "vitest";
import { GEMINI_CLI_PATH, geminiSection } from "../testing/programs";
import { noSandbox } from "../testing/repository";
import { RIGHT, SUMMARY, taskOn } from "../testing/task";
import { turnsOf } from "../testing/turn";

it.skipIf(noSandbox || !GEMINI_CLI_PATH)(
  "has Gemini CLI wait for a person, and go on by their answer",
  async () => {
    const [edit, removal] = [{ write: "total.sh", content: RIGHT }, { run: "rm check.sh" }];
    const sections = (model) => ({ agents: { acp: geminiSection(model, { asks: true }) } });
    const run = await taskOn({ runtime: "acp", sections }, [edit, edit, removal, removal, { say: SUMMARY }]);

    await run.advance();
    expect(run.state()).toMatchObject({ status: "waiting_approval", metrics: { modelCalls: 1 } });
    expect(run.state().wait.description).toMatch(
      /^Edit total.sh\n.*-echo \$\(\(\$1 \+ \$2\)\)\n\+echo \$\(\(\$1 \* /s,
    );
    expect(run.files()["checkout.patch"]).toBeUndefined();

    run.resume({ answer: { kind: "allow" } });
    await run.advance();
    expect(run.state().wait.description).toMatch(/^Run rm check.sh/);
    expect(run.files()["checkout.patch"]).toContain(`+${RIGHT}`);

    run.resume({ answer: { kind: "deny", comment: "Keep the check." } });
    await run.advance();
    expect(run.state().status).toBe("succeeded");
    expect(run.files()["change.patch"]).not.toContain("check.sh");
    expect(run.all("agent.started").map(({ resumes }) => resumes)).toEqual([false, true, true]);
    expect(run.all("agent.reported")).toMatchObject([
      { kind: "edit", title: "Edit total.sh", failed: false },
      { kind: "command", title: "rm check.sh", failed: true },
    ]);
    expect(run.model.requests.at(-1).text).toMatch(/Multiply them.*has allowed this.*Keep the check/s);
  },
);

/** An agent whose answer to each method is the source of a function. It writes its lines as fast as it can. */
function agentThat(handlers: Record<string, string>, more = {}) {
  const all = {
    initialize: "() => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } })",
    "session/new": "() => ({ sessionId: 's1' })",
    ...handlers,
  };
  const source = `
    let lines = "", answered, cancelled = false;
    const send = (message) => {
      if (!lines) setImmediate(() => { process.stdout.write(lines); lines = ""; });
      lines += JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n";
    };
    const tell = (sessionUpdate, fields) =>
      send({ method: "session/update", params: { sessionId: "s1", update: { sessionUpdate, ...fields } } });
    const say = (text, kind = "message") => tell("agent_" + kind + "_chunk", { content: { type: "text", text } });
    const ask = (toolCall, kinds) => new Promise((resolve) => {
      answered = resolve;
      const options = kinds.map((kind) => ({ kind, name: kind, optionId: "id of " + kind }));
      send({ id: "asked", method: "session/request_permission", params: { sessionId: "s1", toolCall, options } });
    });
    const END = { stopReason: "end_turn" };
    const handlers = { ${Object.entries(all).map(([method, handler]) => `"${method}": ${handler}`)} };
    console.log("Starting up"); console.log(JSON.stringify({ level: "info" }));
    require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
      const { id, method, params, result } = JSON.parse(line);
      if (!method) return answered(result.outcome);
      if (method === "session/cancel") return cancelled = true;
      try { send({ id, result: await handlers[method](params) }); }
      catch (error) { send({ id, error: { code: -32603, message: "Internal error", data: error.message } }); }
    });`;
  const section = {
    command: [process.execPath, "agent.cjs"],
    api: "chat",
    model: "m",
    baseUrl: "http://model.invalid",
  };
  return turnsOf("acp", { ...section, ...more }, { "agent.cjs": source });
}

describe.skipIf(noSandbox)("any ACP agent", () => {
  it("has its pieces joined into steps, without the history that it replays", async () => {
    const { take, steps } = agentThat({
      "session/load": `() => { for (let i = 0; i < 50; i++) { say("Old"); tell("tool_call", { toolCallId: "0", title: "old", status: "completed" }); } return {}; }`,
      "session/prompt": `() => {
        say("Hm", "thought"); say("I will "); say("look.");
        tell("tool_call", { toolCallId: "1", title: "Listing", kind: "execute", rawInput: { command: ["ls", "a b"] } });
        tell("tool_call", { toolCallId: "2", title: "Watching", kind: "other" });
        tell("tool_call_update", { toolCallId: "1", status: "failed", content: [{ type: "content", content: { type: "text", text: "No" } }] });
        tell("something_new", {});
        for (const letter of "All is done.".repeat(20)) say(letter);
        return END;
      }`,
    });
    expect(await take({ session: "s1" })).toEqual({
      kind: "finished",
      message: "All is done.".repeat(20),
      session: "s1",
    });
    expect(steps.map(({ kind, title, detail, failed }) => [kind, title, detail, failed])).toEqual([
      ["thought", "Hm", "Hm", false],
      ["message", "I will look.", "I will look.", false],
      ["command", "ls 'a b'", "No", true],
      ["tool", "Watching", "It had not ended.", false],
    ]);
  });

  it("is answered by an option's kind, and never for always", async () => {
    const { take, requests } = agentThat({
      "session/prompt": `async () => {
        tell("tool_call", { toolCallId: "1", title: "Tidying up", kind: "delete", locations: [{ path: process.cwd() + "/a/b" }] });
        const always = ["allow_always", "reject_always"];
        const first = await ask({ toolCallId: "1" }, [...always, "reject_once", "allow_once"]);
        if (cancelled) return { stopReason: "cancelled" };
        say(first.optionId + ", " + (await ask({ toolCallId: "1" }, always)).outcome);
        return END;
      }`,
    });
    expect((await take({ decision: "allow" })).message).toBe("id of allow_once, cancelled");
    expect((await take({ decision: "deny" })).message).toBe("id of reject_once, cancelled");
    requests.length = 0;
    const request = { action: "Delete a/b", detail: "", needs: "write_code" };
    expect(await take()).toEqual({ kind: "asks", request, session: "s1" });
    expect(requests).toEqual([request]);
  });

  it("is given the gateway in its variables and files, and names no session that it cannot load", async () => {
    const { take } = agentThat(
      {
        initialize: "() => ({ protocolVersion: 1 })",
        "session/prompt": `() => { say(process.env.KEY + " " + require("fs").readFileSync(process.env.FILE)); return END; }`,
      },
      {
        env: { KEY: "$GATEWAY_KEY", FILE: "$HOME/.it/config" },
        files: { ".it/config": "$MODEL $GATEWAY_URL/v1 $OTHER" },
      },
    );
    const { message, session } = await take();
    expect(message).toMatch(/^runlens-turn-\w+ m http:\/\/127.0.0.1:\d+\/v1 \$OTHER$/);
    expect(session).toBeNull();
  });

  it.each([
    ["session/load", "() => { throw new Error('No such session') }", /cannot load.*No such session/, true],
    ["initialize", "() => ({ protocolVersion: 2 })", /speaks version 2/, false],
    ["session/new", "() => ({})", /not ACP.*sessionId/s, false],
    ["session/prompt", "() => ({ stopReason: 'max_tokens' })", /ran out of tokens/, false],
    ["session/prompt", "() => { throw new Error('No disk') }", /failed: Internal error "No disk"/, false],
    [
      "session/prompt",
      "() => { console.error('Out of memory'); process.exit(9) }",
      /exit code 9.*Out of memory/s,
      false,
    ],
    [
      "session/prompt",
      "() => new Promise(() => process.stdout.write('x'.repeat(17e6)))",
      /line of more than 16 MB/,
      false,
    ],
  ])("fails the turn if its %s is %s", async (method, handler, words, passing) => {
    const error = await agentThat({ [method]: handler }).take({
      session: method === "session/load" ? "s1" : null,
    });
    expect([error.message, error.passing]).toEqual([expect.stringMatching(words), passing]);
  });
});
