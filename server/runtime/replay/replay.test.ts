import { expect, it } from "vitest";
import { z } from "zod";
import { ToolError } from "../contract";
import { hashOf } from "../models/request";
import { COUNT, NOTE, notePlugin, writeNote } from "../testing/note-plugin";
import { DONE, echo, FINISH, many, play } from "../testing/play";

const { plugin: BASE } = notePlugin();
const withTool = (name, change, plugin = BASE) => ({
  ...plugin,
  tools: plugin.tools.map((tool) => (tool.name === name ? { ...tool, ...change } : tool)),
});

it.each([
  [
    "a prompt",
    { ...BASE, prompts: [{ id: "role", text: "You write poems." }] },
    { seq: 1, what: 'the prompt "plugin:role"', recorded: '"You write notes."', now: '"You write poems."' },
  ],
  [
    "a tool's schema",
    withTool("echo", { arguments: z.object({ text: z.string().max(9) }) }),
    { what: "the tool echo", where: "parameters.properties.text.maxLength", recorded: "nothing", now: "9" },
  ],
  [
    "a tool's result",
    withTool("echo", { run: async () => "else" }),
    { what: "the result of echo (call_1_1)", recorded: '"again"', now: '"else"' },
  ],
  [
    "a tool that now fails",
    withTool("echo", { run: () => Promise.reject(new ToolError("No.")) }),
    { recorded: "echo gives a result", now: "echo fails: No." },
  ],
  [
    "a file",
    withTool("write", {
      run: async ({ path }, { workspace }) => workspace.write(path, NOTE.replace("two", "one")),
    }),
    { what: "the file note.md, from write (call_2_2)", where: "line 5", recorded: '"two"', now: '"one"' },
  ],
  [
    "a check",
    { ...BASE, check: async () => [{ document: "note.md", message: "Too short." }] },
    { what: "the check's findings", where: "findings[0]", now: expect.stringContaining("Too short.") },
  ],
])("names a change to %s", async (_, today, difference) => {
  const { run } = await play([echo(), ...FINISH]);
  expect(await run.replay()).toEqual([]);
  expect(await run.replay(today)).toMatchObject([difference]);
});

it("names a step that plans other calls", async () => {
  const { run } = await play([], { planner: "workflow" });
  const calls = () => [{ tool: "write", arguments: { path: "other.md", text: NOTE } }];
  expect(await run.replay({ ...BASE, plan: [BASE.plan[0], { ...BASE.plan[1], calls }] })).toMatchObject([
    { what: 'the calls of the step "note"', where: "[0].arguments.path" },
  ]);
});

it("names where a tool's question differs, among several asked together", async () => {
  const asking = (materials) => ({
    run: (_, { model }) =>
      Promise.all(
        materials.map((material) => model.ask({ instructions: "", material, answer: z.object({}) })),
      ).then(() => "Asked."),
  });
  const { tools } = withTool("echo", asking(["a", "b"]));
  const { run } = await play([echo(), { text: "{}" }, { text: "{}" }, ...FINISH], { overrides: { tools } });
  expect(await run.replay(withTool("echo", asking(["b", "a"])))).toEqual([]);
  expect(await run.replay(withTool("echo", asking(["a", "c"])))).toMatchObject([
    { where: "material", recorded: '"b"', now: '"c"' },
  ]);
  expect(await run.replay(withTool("echo", asking(["a"])))).toMatchObject([{ now: "nothing" }]);
  expect(await run.replay(withTool("echo", asking(["a", "b", "c"])))).toMatchObject([
    { recorded: "nothing" },
  ]);
});

it("names a request that the runtime puts together otherwise", async () => {
  const { run } = await play(FINISH);
  const second = run.events.findLast(({ type }) => type === "model.started");
  second.data.requestSha256 = hashOf({ model: "scripted", messages: [], tools: [] });
  expect(await run.replay()).toMatchObject([{ seq: second.seq, what: "the request of turn 2" }]);
});

it("names another ending", async () => {
  const { run, error } = await play(many(echo()), { limits: { maxIterations: 2 } });
  expect([error.limit, await run.replay()]).toEqual(["maxIterations", []]);
  run.events[0].data.limits.maxIterations = 3;
  expect(await run.replay()).toMatchObject([{ what: "the ending", now: "it asks the model for turn 3" }]);
});

it("plays back an external call, never makes it, and notices if it no longer waits for approval", async () => {
  const { run, ran, goOn } = await play([{ calls: [["send", {}]] }, { calls: [COUNT, writeNote()] }, DONE], {
    grants: ["send"],
  });
  await goOn({ answer: { kind: "allow" } });
  ran.length = 0;
  expect(await run.replay()).toEqual([]);
  expect(ran).toEqual(["count", "write"]);
  const [first] = await run.replay(withTool("send", { effect: "read" }));
  expect(first).toMatchObject({ recorded: "it waits for an approval" });
});

it("replays child runs, and says in which a difference is", async () => {
  const explore = { calls: [["explore", { tasks: [{ title: "Look", task: "Look around" }] }]] };
  const { run } = await play([explore, echo(), DONE, ...FINISH], { planner: "parallel" });
  expect(await run.replay(withTool("echo", { run: async () => "else" }))).toMatchObject([
    { child: "Look", now: '"else"' },
  ]);
});

it("rebuilds a request's own wording and the project's notes", async () => {
  const { run } = await play(FINISH, {
    prompts: { role: "", added: "Be brief." },
    projectNotes: [{ id: "n", text: "We ship." }],
  });
  expect(await run.replay()).toEqual([]);
});
