// A model that answers at random, a person who does, and a worker that dies at any commit.
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { vi } from "vitest";
import { z } from "zod";
import { INTERRUPTED, isFinished, waitsForPerson } from "../events";
import { advanceRun } from "../loop";
import { CONTEXT_FULL, StoreError } from "../ports";
import { billingModel, PRICES } from "./billing-model";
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
const delivery = {
  output: weighted([12, fc.nat(3000)], [1, fc.nat(60_000)]),
  takesMs: weighted([12, fc.integer({ min: 1, max: 2000 })], [1, fc.constantFrom(70_000, 400_000)]),
  error: weighted(
    [12, fc.constant(null)],
    [1, fc.constant({ code: "model_unavailable", retry: { afterMs: 0 }, midStream: true })],
    [
      2,
      fc.constantFrom(
        { code: "model_rate_limited", retry: { afterMs: 60_000 } },
        { code: CONTEXT_FULL },
        { code: "model_auth" },
      ),
    ],
  ),
};
const reply = fc.record({
  text: fc.string({ unit: "binary" }),
  calls: fc.array(call, { maxLength: 3 }),
  cutOff: rarely,
  ...delivery,
});

export const scenario = fc.record({
  planner: fc.constantFrom("stepwise", "plan_first", "parallel", "workflow"),
  replies: fc.array(reply, { maxLength: 12, size: "max" }),
  /** What the model does once those run out. */
  ending: fc.constantFrom(
    "says done",
    "says done",
    "does the work",
    "does the work",
    "repeats a failing call",
  ),
  answers: fc.array(fc.record(delivery), { maxLength: 4 }),
  inputRate: fc.constantFrom(0.75, 1, 1.1),
  hasCheapModel: fc.boolean(),
  steps: fc.array(fc.record({ calls: fc.array(made, { maxLength: 2 }), together: fc.boolean() }), {
    maxLength: 2,
  }),
  decisions: fc.array(fc.constantFrom("allow", "deny"), { minLength: 1, maxLength: 3 }),
  contextTokens: fc.constantFrom(3000, 100_000),
  limits: fc.record({
    maxIterations: fc.integer({ min: 1, max: 30 }),
    maxToolCalls: fc.nat(30),
    maxRetries: fc.nat(4),
    maxTokens: fc.integer({ min: 1, max: 90 }).map((thousands) => thousands * 1000),
    maxCost: fc.integer({ min: 1, max: 30 }).map((cents) => cents / 100),
    timeoutMs: fc.constantFrom(100_000, 900_000),
  }),
});

const DONE = { text: "Done.", calls: [], cutOff: false, output: 1, takesMs: 1, error: null };
export const STUBBORN = {
  ...DONE,
  text: "Once more.",
  calls: [{ id: "", tool: "fly", arguments: '{"again":1}' }],
};
const WORK = [[["write_todos", { todos: [{ title: "Do", status: "done" }] }]], [COUNT, writeNote()]].map(
  (calls) => ({
    ...DONE,
    calls: calls.map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) })),
  }),
);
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

/** The worker dies at the commit with this number: just `before` it is stored, just `after`, or `always` from then on. */
export interface Crash {
  commit: number;
  when: "before" | "after" | "always";
}

/** Moves the fake clock to its next timer whenever the work can do nothing else. */
async function onFakeClock(work: Promise<unknown>) {
  let hasEnded = false;
  const ending = work.finally(() => (hasEnded = true));
  ending.catch(() => {});
  for (await setImmediate(); !hasEnded; await setImmediate()) vi.advanceTimersToNextTimer();
  return ending;
}

/** Plays a scenario to its end on a fake clock, with a new worker for each claim. */
export async function playScenario(given, crashes: Crash[] = []) {
  const { planner, replies, answers, steps, decisions, limits, contextTokens, inputRate, ending } = given;
  const script = ending === "does the work" ? [...replies, ...WORK] : replies;
  const workers = [];
  // It depends on the journals alone, so a request that a crash repeats gets the same reply.
  const ended = (kind) =>
    [...run.journals.values()]
      .flat()
      .filter(
        ({ type, data }) =>
          type === `${kind}.finished` || (type === `${kind}.failed` && data.error.code !== INTERRUPTED),
      ).length;
  const { provider, ledger } = billingModel({
    inputRate,
    worker: () => workers.at(-1),
    next: ({ answerSchema }) =>
      answerSchema
        ? { ...DONE, text: '{"summary": "So far, so good."}', output: 900, ...answers[ended("question")] }
        : (script[ended("model")] ?? (ending === "repeats a failing call" ? STUBBORN : DONE)),
  });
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
  const model = { provider: "default", name: "m", hostname: "test", contextTokens, prices: PRICES };
  const cheapModel = given.hasCheapModel ? { ...model, name: "cheap" } : null;
  const run = memoryRun({
    plugin,
    source: SOURCE,
    provider,
    planner,
    model,
    cheapModel,
    limits,
    grants: ["send"],
  });

  const { append } = run.runtime.log;
  let commits = 0;
  run.runtime.log.append = async (runId, batch) => {
    const worker = workers.at(-1);
    const givesUp = batch.at(-1).data.error?.code === "worker_crashed";
    const crash =
      crashes.find(({ commit, when }) => when === "always" && commit <= commits && !givesUp) ??
      crashes.find(({ commit, when }) => when !== "always" && commit === commits && !givesUp);
    commits += 1;
    const isStored = (!crash || crash.when === "after") && (await append(runId, batch));
    if (isStored) worker.lastStoredAt = Date.now();
    if (!crash) return isStored;
    worker.died = crash.when;
    throw new StoreError();
  };

  async function claim(runId) {
    const { wait } = run.state(runId);
    if (wait?.for === "time") vi.setSystemTime(Math.max(Date.now(), Date.parse(wait.until)));
    const worker = `worker ${workers.push({ runId, lastStoredAt: 0, died: null })}`;
    const claimSeq = run.add({ type: "run.claimed", data: { worker } }, runId);
    await onFakeClock(advanceRun(run.runtime, { runId, claimSeq }, new AbortController().signal)).catch(
      (error) => error instanceof StoreError || Promise.reject(error),
    );
  }

  let [allowed, answered, retried] = [0, 0, false];
  async function playOn() {
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      const { status, wait } = run.state();
      if (isFinished(status)) break;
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
        const child = [...run.journals.keys()].slice(1).find((id) => !isFinished(run.state(id).status));
        await claim(child ?? "run");
      }
    }
    return { run, plugin, ran: base.ran, ledger, workers, commits, allowed, playOn };
  }
  return playOn();
}
