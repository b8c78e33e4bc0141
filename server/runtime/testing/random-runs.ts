// A model that answers at random, a person who does, and a worker that dies at any commit.
import fc from "fast-check";
import { vi } from "vitest";
import { z } from "zod";
import { isFinished, waitsForPerson } from "../events";
import { tokensOf } from "../memory/conversation";
import { CONTEXT_FULL, ModelError, StoreError } from "../ports";
import { memoryRun } from "./memory-runtime";
import { COUNT, NOTE, notePlugin, SOURCE, writeNote } from "./note-plugin";

const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const task = { title: "Look", task: "Look around" };

const made = weighted(
  [8, fc.constantFrom(COUNT, writeNote())],
  [1, fc.string({ unit: "binary" }).map((text) => writeNote(`${NOTE}${text}`))],
  [2, fc.constantFrom(["break", { how: "bug" }], ["fly", {}], ["sneak", {}], ["consult", {}])],
  [1, fc.constantFrom("", "multi_tool_use.parallel", "查".repeat(70)).map((name) => [name, {}])],
  [2, fc.constantFrom(["send", {}], ["ask_person", { question: "Which?" }])],
  [2, fc.constantFrom(["explore", { tasks: [task] }], ["explore", { tasks: [task, task] }])],
  [
    2,
    fc.constantFrom("pending", "done").map((status) => ["write_todos", { todos: [{ title: "Do", status }] }]),
  ],
  [
    2,
    fc.constantFrom(["echo", { text: "word ".repeat(900) }], ["read_result", { key: "call_1_1", from: 9 }]),
  ],
  [1, fc.tuple(fc.constantFrom("echo", "write", "write_todos"), fc.jsonValue())],
);
const rarely = fc.nat(11).map((roll) => roll === 11);
const call = fc
  .record({ id: fc.constantFrom("", "same", "call_2_1"), made, broken: rarely })
  .map(({ id, made, broken }) => ({
    id,
    tool: made[0],
    arguments: JSON.stringify(made[1]).slice(0, broken ? -1 : undefined),
  }));
const reply = fc.record({
  text: fc.string({ unit: "binary" }),
  calls: fc.array(call, { maxLength: 3 }),
  cutOff: rarely,
  output: fc.nat(3000),
  /** How its first attempt fails. */
  error: weighted(
    [16, fc.constant(null)],
    [
      3,
      fc.constantFrom(["model_unavailable", { afterMs: 60_000 }], [CONTEXT_FULL, null], ["model_auth", null]),
    ],
  ),
});

export const scenario = fc.record({
  planner: fc.constantFrom("stepwise", "plan_first", "parallel", "workflow"),
  replies: fc.array(reply, { maxLength: 12, size: "max" }),
  steps: fc.array(fc.record({ calls: fc.array(made, { maxLength: 2 }), together: fc.boolean() }), {
    maxLength: 2,
  }),
  decisions: fc.array(fc.constantFrom("allow", "deny"), { minLength: 1, maxLength: 3 }),
  contextTokens: fc.constantFrom(3000, 100_000),
  limits: fc.record({
    maxIterations: fc.integer({ min: 1, max: 30 }),
    maxToolCalls: fc.nat(30),
    maxRetries: fc.nat(4),
    maxTokens: fc.integer({ min: 1, max: 60 }).map((thousands) => thousands * 1000),
    maxCost: fc.integer({ min: 1, max: 20 }).map((cents) => cents / 100),
    timeoutMs: fc.constantFrom(100_000, 900_000),
  }),
});

const DONE = { text: "Done.", calls: [], cutOff: false, output: 1, error: null };
const MOST_ROUNDS = 200;

const consult = {
  name: "consult",
  description: "Asks the model",
  arguments: z.object({}),
  effect: "read",
  timeoutMs: 600_000,
  run: (_, { model }) =>
    Promise.all(
      ["a", "b"].map((material) => model.ask({ instructions: "", material, answer: z.object({}) })),
    ),
};

/**
 * Plays a scenario to its end on a fake clock. The worker dies at each of the commits numbered in
 * `crashes`, just before it is stored or just after.
 */
export async function playScenario(given, crashes: { commit: number; after: boolean }[] = []) {
  const { planner, replies, steps, decisions, limits, contextTokens } = given;
  const requests = [];
  // It depends on the journals alone, so a request that a crash repeats gets the same reply.
  const ended = (type) => [...run.journals.values()].flat().filter((event) => event.type === type).length;
  const provider = {
    async complete(request) {
      requests.push(request);
      const isTurn = !request.answerSchema;
      const { output, error, ...answer } = isTurn
        ? (replies[ended("model.finished") + ended("model.failed")] ?? DONE)
        : { ...DONE, text: '{"summary": "So far, so good."}', output: 900 };
      if (error) throw new ModelError(error[0], "It failed.", error[1]);
      const outputTokens = Math.min(output, request.maxOutputTokens ?? output);
      const inputTokens = Math.floor(tokensOf(request.messages.map(({ text }) => text)) * 0.75);
      const usage = { inputTokens, cachedTokens: 0, outputTokens, reasoningTokens: 0 };
      return { ...answer, cutOff: answer.cutOff || outputTokens < output, usage };
    },
  };
  const extraSteps = steps.map(({ calls, together }, index) => ({
    id: `extra${index}`,
    title: "Extra",
    ...(together && { needs: [] }),
    doneWhen: { toolSucceeded: index === 0 ? "send" : "consult" },
    calls: () =>
      [...calls, [index === 0 ? "send" : "consult", {}]].map(([tool, args]) => ({ tool, arguments: args })),
  }));
  const base = notePlugin();
  const plugin = {
    ...base.plugin,
    tools: [...base.plugin.tools, consult],
    plan: [...base.plugin.plan, ...extraSteps],
    usesModel: () => true,
  };
  const model = {
    provider: "default",
    name: "m",
    hostname: "test",
    contextTokens,
    prices: { input: 2, output: 8 },
  };
  const run = memoryRun({ plugin, source: SOURCE, provider, planner, model, limits, grants: ["send"] });

  const { append } = run.runtime.log;
  let commits = 0;
  run.runtime.log.append = async (...args) => {
    const crash = crashes.find(({ commit }) => commit === commits);
    commits += 1;
    const stored = crash && !crash.after ? false : await append(...args);
    if (crash) throw new StoreError();
    return stored;
  };

  let [allowed, answered, retried] = [0, 0, false];
  for (let round = 0; round < MOST_ROUNDS && !isFinished(run.state().status); round += 1) {
    const { status, wait } = run.state();
    if (wait?.for === "retry" && retried) run.add({ type: "run.cancelled", data: { by: "owner" } });
    else {
      retried ||= wait?.for === "retry";
      if (waitsForPerson(status)) {
        const kind =
          wait.for === "approval"
            ? decisions[wait.outcomeUnknown ? 0 : answered++ % decisions.length]
            : "text";
        allowed += Number(kind === "allow");
        run.resume({ answer: wait.for === "retry" ? null : { kind, text: "This." } });
      }
      const until = Math.max(...[...run.journals.keys()].map((id) => run.state(id).notBefore));
      vi.setSystemTime(Math.max(Date.now(), until));
      await run.advance().catch((error) => error instanceof StoreError || Promise.reject(error));
    }
  }
  return { run, plugin, ran: base.ran, requests, allowed };
}
