import { expect, it } from "vitest";
import { z } from "zod";
import { COUNT, notePlugin, writeNote } from "../../runtime/testing/note-plugin";
import { DONE, echo, FINISH, play } from "../../runtime/testing/play";
import { rebuiltRequests } from "./testing/rebuilt";

const BUSY = { status: 429, headers: { "retry-after": "0" }, body: { error: { message: "Slow down." } } };
const TODOS = { calls: [["write_todos", { todos: [{ title: "Echo", status: "done" }] }]] };
const NOTES = [{ id: "n1", text: "Be brief." }];

/** A Chat Completions body in the runtime's terms, read without the provider's code. */
function received({ model, messages, tools = [], max_tokens, max_completion_tokens }) {
  return {
    model,
    maxOutputTokens: max_tokens ?? max_completion_tokens,
    tools: tools.map((tool) => tool.function),
    messages: messages.map(({ role, content: text, tool_call_id: callId, tool_calls = [] }) => ({
      role,
      text,
      callId,
      calls:
        role === "assistant"
          ? tool_calls.map(({ id, function: { name, arguments: args } }) => ({
              id,
              tool: name,
              arguments: args,
            }))
          : undefined,
    })),
  };
}

it("gives the very requests that the endpoint received, across summaries, retries, repairs and a resume", async () => {
  const pages = Array.from({ length: 9 }, (_, index) =>
    echo(`page ${index} `.repeat(index === 7 ? 2000 : 100)),
  );
  const turns = [
    TODOS,
    BUSY,
    ...pages,
    { calls: [COUNT, writeNote("# Note\n\n## Words\n\nforged")] },
    DONE,
    ...FINISH,
  ];
  const script = Array(60).fill(({ tools }) => (tools ? turns.shift() : { text: '{"summary": "Pages."}' }));
  const { run, requests, goOn } = await play(script, {
    planner: "plan_first",
    model: { contextTokens: 5000 },
    limits: { maxIterations: 9 },
  });
  const { model, cheapModel } = run.state().brief;
  const settings = { model, cheapModel, memory: { summariseAt: 3000, resultCharacters: 1200 } };
  expect((await goOn({ limits: { maxIterations: 40 }, settings })).status).toBe("succeeded");
  expect(run.events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["memory.summarised", "model.failed", "run.resumed"]),
  );

  const rebuilt = await rebuiltRequests(run);
  expect(rebuilt.map(({ request: { answerSchema: _, ...request } }) => request)).toEqual(
    requests.map(received),
  );
  const described = await Promise.all(rebuilt.map((each) => each.describe()));
  expect(described.map(({ sha256 }) => sha256)).toEqual(described.map(({ sentSha256 }) => sentSha256));

  const newIn = ({ parts }) => parts.filter(({ isNew }) => isNew).map(({ origin }) => origin);
  expect(described[0].previous).toBeNull();
  // The other tools are offered once there is a plan, and a retry is held against the same turn as its first try.
  expect(newIn(described[1])).toEqual(expect.arrayContaining(["tool:echo", "reply", "result:write_todos"]));
  expect(newIn(described[2])).toEqual(newIn(described[1]));
  expect(newIn(described[3])).toEqual(["reply", "result:echo"]);
  expect(described.map(newIn)).toContainEqual(expect.arrayContaining(["findings"]));

  const summarised = described.find((each) => newIn(each).includes("summary"));
  expect(summarised.previous.droppedParts).toBeGreaterThan(1);
  const typeOf = (origin) => run.events[summarised.parts.find((part) => part.origin === origin).seq - 1].type;
  expect(["summary", "reply", "result:echo"].map(typeOf)).toEqual([
    "memory.summarised",
    "model.finished",
    "tool.finished",
  ]);
});

it("tells where each part of a turn came from, and leaves none out", async () => {
  const skill = { name: "terse", instructions: "Use few words.", allowedTools: ["count", "write"] };
  const { run, requests } = await play(FINISH, { skill, projectNotes: NOTES });
  const [{ parts }] = await rebuiltRequests(run);
  expect(parts.map(({ source, origin }) => `${source} ${origin}`)).toEqual(
    expect.arrayContaining([
      "tool_schema tool:count",
      "prompt plugin:role",
      "skill skill:terse",
      "note note:n1",
    ]),
  );
  const joined = (role) => parts.flatMap((part) => (part.role === role ? part.text : [])).join("\n\n");
  expect(["system", "user"].map(joined)).toEqual(requests[0].messages.map(({ content }) => content));
});

it("takes a single call apart, and rebuilds one whose material ends in half a character", async () => {
  const [count, ...others] = notePlugin().plugin.tools;
  const question = {
    prompt: { id: "tone", text: "Be kind." },
    instructions: "Count.",
    material: `${"long ".repeat(2000)}\uD83D`,
    answer: z.object({}),
    withNotes: true,
  };
  const asking = {
    ...count,
    run: async (args, context) => (await context.model.ask(question)) && count.run(args, context),
  };
  const { run, requests } = await play([{ text: "{}" }], {
    planner: "workflow",
    projectNotes: NOTES,
    overrides: { tools: [asking, ...others], usesModel: () => true },
  });
  const [{ request, describe }] = await rebuiltRequests(run);
  expect(request.messages).toEqual(received(requests[0]).messages);
  const { parts, sha256, sentSha256 } = await describe();
  expect(sha256).toBe(sentSha256);
  expect(parts.map(({ origin }) => origin)).toEqual([
    "plugin:tone",
    "instructions",
    "note:n1",
    "answer",
    "material",
  ]);
  expect(parts.slice(0, 2).map(({ text }) => text)).toEqual(["Be kind.", "Count."]);
});

it("gives a fork's copied requests as they were, and its own under the new brief", async () => {
  const { run, requests } = await play([echo(), ...FINISH, DONE]);
  const { brief } = run.state();
  const prompt = brief.prompt.map((part) =>
    part.origin === "goal" ? { ...part, text: "Goal: Another" } : part,
  );
  const changed = { ...brief, goal: "Another", prompt, model: { ...brief.model, name: "other" } };
  run.events.pop();
  run.add({ type: "run.forked", data: { by: "owner", runId: "first", brief: changed } });
  await run.advance();

  const rebuilt = await rebuiltRequests(run);
  expect(rebuilt.map(({ request }) => request)).toEqual(requests.map(received));
  const { model, parts } = await rebuilt.at(-1).describe();
  expect(model).toBe("other");
  expect(parts.filter(({ isNew }) => isNew).map(({ origin }) => origin)).toEqual([
    "goal",
    "reply",
    "reminder",
  ]);
});

it("shows that a request differs from what was sent once the journal does", async () => {
  const { run } = await play([echo("true"), ...FINISH]);
  run.events.find(({ type }) => type === "tool.finished").data.output = "altered";
  const described = await Promise.all((await rebuiltRequests(run)).map((each) => each.describe()));
  expect(described.map(({ sha256, sentSha256 }) => sha256 === sentSha256)).toEqual([true, false, false]);
});
