import { describe, expect, it, onTestFinished } from "vitest";
import { startCodingModel } from "../testing/coding-model";
import { CODEX_PATH, codexSection } from "../testing/programs";
import { noSandbox } from "../testing/repository";
import { turnsOf } from "../testing/turn";

describe.skipIf(noSandbox || !CODEX_PATH)("the real Codex", () => {
  async function codexOn(steps, more = {}) {
    const model = await startCodingModel({ steps });
    onTestFinished(model.stop);
    return { model, ...turnsOf("codex", { ...codexSection(model), ...more }, {}, model.env) };
  }

  it("gives its commands their environment, but not the turn's key", async () => {
    const { take, steps, model } = await codexOn([{ run: "env; exit 3" }, { say: "Seen." }], {
      reasoningEffort: "low",
    });
    expect(await take()).toMatchObject({ kind: "finished", message: "Seen." });
    const command = steps.find(({ kind }) => kind === "command");
    expect(command).toMatchObject({ failed: true, detail: expect.stringContaining("HOME=") });
    expect(command.detail).not.toContain("runlens-turn-");
    expect(model.requests[0].body.reasoning.effort).toBe("low");
  });

  it("may start afresh if its thread is lost", async () => {
    const { take, model } = await codexOn([]);
    const error = await take({ session: "01a2d6e2-42d1-7531-bb00-8b6a82d9a432" });
    expect([error.passing, error.message]).toEqual([true, expect.stringMatching(/exit code 1.*01a2d6e2/s)]);
    expect(model.requests).toEqual([]);
  });

  it("gives up on an endpoint that hangs up", async () => {
    const { take, model } = await codexOn(Array(20).fill({ drop: true }));
    const error = await take();
    expect([error.passing, error.message]).toEqual([
      true,
      expect.stringMatching(/could not use its model.*127.0.0.1/),
    ]);
    expect(model.requests.length).toBeLessThan(10);
  });

  it("works for its newer models, which call tools from code", async () => {
    const { take, steps, model } = await codexOn([{ run: "expr 6000 + 789" }, { say: "Here." }], {
      model: "gpt-6.3-astra",
    });
    expect(await take()).toMatchObject({ kind: "finished", message: "Here." });
    expect(steps).toMatchObject([{ kind: "command", detail: "6789\n" }]);
    expect(model.requests[1].text).toMatch(/custom_tool_call_output.*6789/);
  });
});

it.skipIf(noSandbox)("tells Codex's last message from its steps and warnings", async () => {
  const item = (type, fields, event = "completed") => ({
    type: `item.${event}`,
    item: { id: type, type, ...fields },
  });
  const lines = [
    { type: "thread.started", thread_id: "t1" },
    item("agent_message", { text: "First I look." }),
    item("command_execution", { command: "serve" }, "started"),
    { type: "error", message: "Reconnecting" },
    item("new_kind", {}),
    { type: "new.kind" },
    item("agent_message", { text: "Done in ROOT: [a](ROOT/src/a.js:1), file://ROOT/b." }),
    item("todo_list", { items: [{ text: "Look", completed: true }] }),
    { type: "turn.completed" },
  ];
  const files = { "lines.txt": ["not JSON", ...lines.map((line) => JSON.stringify(line))].join("\n") };
  const { take, steps } = turnsOf(
    "codex",
    { command: ["sh", "-c", 'sed "s|ROOT|$PWD|g" lines.txt'], model: "m", baseUrl: "http://model.invalid" },
    files,
  );
  expect(await take()).toEqual({
    kind: "finished",
    message: "Done in .: [a](src/a.js:1), b.",
    session: "t1",
  });
  expect(steps.map(({ kind, title }) => `${kind}: ${title}`)).toEqual([
    ...[
      "message: First I look.",
      "warning: Reconnecting",
      "tool: new_kind",
      "thought: Plan",
      "command: serve",
    ],
  ]);
});
