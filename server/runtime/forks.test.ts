import { expect, it } from "vitest";
import { z } from "zod";
import { ModelError, REFUSED } from "./ports";
import { memoryRun } from "./testing/memory-runtime";
import { COUNT, notePlugin, SOURCE, writeNote } from "./testing/note-plugin";

const OTHER = { provider: "default", name: "other", hostname: "test" };
const reply = (...calls) => ({
  text: calls.length > 0 ? "" : "Done.",
  calls: calls.map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) })),
  cutOff: false,
  usage: { inputTokens: 90, cachedTokens: 0, outputTokens: 10, reasoningTokens: 0 },
});

async function runOf(script, { tools = [], ...request }: any = {}) {
  const requests = [];
  const provider = {
    async complete(sent) {
      requests.push(sent);
      const next = script.shift();
      if (next instanceof Error) throw next;
      return next;
    },
  };
  const { plugin, ran } = notePlugin();
  plugin.tools.push(...tools);
  const run = memoryRun({ plugin, source: SOURCE, provider, goal: "Note a word", ...request });
  await run.advance();
  const seqOf = (type, tool?) =>
    run.events.find((event) => event.type === type && event.data.tool === tool).seq;
  const allow = () => {
    run.resume({ answer: { kind: "allow" } });
    return run.advance();
  };
  return { run, ran, requests, seqOf, allow };
}

it("gives a model that was done another turn only if its task has changed, and another model none of its private data", async () => {
  const script = [{ ...reply(COUNT, writeNote()), replay: { signature: "s" } }, reply(), reply(), reply()];
  const { run, requests } = await runOf(script);
  await run.fork(run.events.length, {});
  await run.advance();
  expect([run.state().status, requests.length]).toEqual(["succeeded", 2]);

  await run.fork(run.events.length, { goal: "Note another" });
  await run.advance();
  expect(requests[2].messages[1].text).toContain("Goal: Note another");
  expect(requests[2].messages[2].replay).toEqual({ signature: "s" });
  expect(requests[2].messages.at(-1).text).toContain("have changed");

  await run.fork(run.events.length, { goal: "Note a third", model: OTHER });
  await run.advance();
  expect(JSON.stringify(requests[3])).not.toContain("signature");
  expect(run.state()).toMatchObject({
    status: "succeeded",
    metrics: { modelCalls: 4 },
    fork: { reused: { modelCalls: 3 } },
  });
});

it("forgives repeats, and waits out a Retry-After only for the model that asked for it", async () => {
  const stuck = await runOf([...Array(5).fill(reply(["fly", {}])), reply(COUNT, writeNote()), reply()]);
  expect(stuck.run.state().failure.code).toBe("model_stuck");
  await stuck.run.fork(stuck.run.events.length);
  await stuck.run.advance();
  expect(stuck.run.state().status).toBe("succeeded");

  const limited = new ModelError("model_rate_limited", "Later.", { afterMs: 3_600_000 });
  const { run, requests } = await runOf([limited, reply(COUNT, writeNote()), reply()]);
  await run.fork(run.events.length);
  await run.advance();
  expect([run.state().failure.code, requests.length]).toEqual(["model_rate_limited", 1]);
  await run.fork(run.events.length, { model: OTHER });
  await run.advance();
  expect(run.state().status).toBe("succeeded");
});

it("keeps a tool's good answers, and asks another model what the first one refused", async () => {
  const consult = {
    name: "consult",
    description: "Asks",
    arguments: z.object({}),
    effect: "read",
    timeoutMs: 5000,
    async run(_, { model }) {
      for (const material of ["a", "b"])
        await model.ask({ instructions: "", material, answer: z.object({}) });
    },
  };
  const answer = { ...reply(), text: "{}" };
  const finish = [reply(COUNT, writeNote()), reply()];
  const script = [
    reply(["consult", {}]),
    answer,
    new ModelError(REFUSED, "No.", null),
    ...finish,
    answer,
    ...finish,
  ];
  const { run, requests, seqOf } = await runOf(script, { tools: [consult] });
  await run.fork(seqOf("question.failed"), { model: OTHER });
  await run.advance();
  const questions = requests.filter(({ answerSchema }) => answerSchema);
  expect(questions.map(({ model, messages }) => `${model} ${messages[1].text}`)).toEqual([
    "scripted a",
    "scripted b",
    "other b",
  ]);
});

it("inherits no approval", async () => {
  const script = [reply(["send", { to: "ops" }]), reply(COUNT, writeNote()), reply()];
  const { run, ran, seqOf, allow } = await runOf(script, { grants: ["send"] });
  await allow();
  await run.fork(seqOf("run.resumed"));
  await run.advance();
  expect(run.state().wait).toMatchObject({ for: "approval", tool: "send" });
  expect(ran.filter((tool) => tool === "send")).toHaveLength(1);
});

it("asks again even for an idempotent call that was under way, which keeps the original's key", async () => {
  const keys = [];
  const charge = {
    name: "charge",
    description: "Charges",
    arguments: z.object({}),
    effect: "external",
    idempotent: true,
    timeoutMs: 5000,
    describe: () => "Charges.",
    run: async (_, { idempotencyKey }) => keys.push(idempotencyKey),
  };
  const finish = [reply(COUNT, writeNote()), reply()];
  const { run, seqOf, allow } = await runOf([reply(["charge", {}]), ...finish, ...finish], {
    tools: [charge],
    grants: ["charge"],
  });
  await allow();
  await run.fork(seqOf("tool.started", "charge"));
  await run.advance();
  expect(run.state().wait).toMatchObject({ for: "approval", outcomeUnknown: true });
  expect(keys).toHaveLength(1);
  await allow();
  expect(keys[1]).toBe(keys[0].replace("run:", "original:"));
});

it("starts child runs of its own for those that had not reported", async () => {
  const explore = ["explore", { tasks: [{ title: "Look", task: "Look around" }] }];
  const rest = [reply(), reply(COUNT, writeNote()), reply()];
  const { run, requests, seqOf } = await runOf([reply(explore), ...rest, ...rest], { planner: "parallel" });
  await run.fork(seqOf("children.started"), { model: OTHER });
  await run.advance();
  expect(run.state()).toMatchObject({ status: "succeeded", metrics: { modelCalls: 4, toolCalls: 3 } });
  expect(requests[4]).toMatchObject({
    model: "other",
    messages: [{}, { text: expect.stringContaining("Look around") }],
  });
});
