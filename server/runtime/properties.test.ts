import fc from "fast-check";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { isFinished, totalTokens } from "./events";
import { fold } from "./fold";
import { addSpending, NOTHING_SPENT } from "./metrics";
import { SOURCE } from "./testing/note-plugin";
import { playScenario, scenario } from "./testing/random-runs";
import { checkDocuments } from "./testing/run-plugin";

// A wait moves the clock on, and takes no time.
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms) => vi.setSystemTime(Date.now() + ms) }));
beforeAll(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterAll(() => vi.useRealTimers());

const crashes = fc.uniqueArray(fc.record({ commit: fc.nat(25), after: fc.boolean() }), {
  maxLength: 3,
  selector: ({ commit }) => commit,
});

/** Counted from the journals of the run and its children, not from the totals that the run keeps. */
function spentBy({ journals }) {
  const spent = { ...NOTHING_SPENT };
  for (const events of journals.values()) {
    const own = events.filter(({ type }) => type !== "children.finished");
    addSpending(spent, fold(own).metrics);
  }
  return spent;
}

function expectWellFormed({ messages, answerSchema }, goal: string) {
  expect(messages.slice(0, 2).map(({ role }) => role)).toEqual(["system", "user"]);
  if (!answerSchema) expect(messages[1].text).toMatch(new RegExp(`Goal: ${goal}|Your task: Look around`));
  const ids = messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
  expect(new Set(ids.filter(Boolean)).size).toBe(ids.length);
  let unanswered = [];
  for (const message of messages.slice(2)) {
    if (message.role === "tool") expect(message.callId).toBe(unanswered.shift());
    else expect(unanswered).toEqual([]);
    if (message.role !== "assistant") continue;
    unanswered = message.calls.map(({ id }) => id);
    for (const call of message.calls) expect(call.tool).toMatch(/^[\w-]{1,64}$/);
    for (const call of message.calls) expect(JSON.parse(call.arguments)).toBeTypeOf("object");
  }
  expect(unanswered).toEqual([]);
  expect(messages.at(-1).role).not.toBe("assistant");
}

it("ends within its limits, with well-formed requests, and succeeds only on documents that pass", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(scenario, crashes, async (given, at) => {
      const { run, plugin, requests, ran, allowed } = await playScenario(given, at);
      const { status, metrics } = run.state();
      expect(isFinished(status)).toBe(true);

      const spent = spentBy(run);
      expect(spent.iterations).toBeLessThanOrEqual(given.limits.maxIterations);
      expect(spent.toolCalls).toBeLessThanOrEqual(given.limits.maxToolCalls);
      expect(spent.retries).toBeLessThanOrEqual(given.limits.maxRetries);
      expect(totalTokens(spent)).toBeLessThanOrEqual(given.limits.maxTokens);
      expect(spent.cost).toBeLessThanOrEqual(given.limits.maxCost + 1e-12);
      expect(metrics.durationMs).toBeLessThanOrEqual(given.limits.timeoutMs);

      for (const request of requests) expectWellFormed(request, plugin.description);
      if (status === "succeeded") expect(await checkDocuments(plugin, SOURCE, run.files())).toEqual([]);
      expect(ran.filter((tool) => tool === "send").length).toBeLessThanOrEqual(allowed);

      for (const { type, data } of run.events) {
        seen
          .add(type)
          .add(data.error?.limit ?? data.error?.code)
          .add(`for ${data.for}`);
        if (data.outcomeUnknown) seen.add("outcome unknown");
      }
      seen.add(`${given.planner} ${status}`);
    }),
    { numRuns: 1500 },
  );
  // The scenarios must reach all that the claims are about.
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...["workflow", "stepwise", "plan_first", "parallel"].map((planner) => `${planner} succeeded`),
      ...["approval", "answer", "retry", "time", "children"].map((wait) => `for ${wait}`),
      ...["maxIterations", "maxToolCalls", "maxRetries", "maxTokens", "maxCost", "verification_failed"],
      ...["memory.summarised", "children.finished", "cut_off", "outcome unknown"],
    ]),
  );
});

it("comes to the same end whichever commits it crashes at, repeating at most one call for each", async () => {
  // Steps that run together, and questions, may interleave differently, and an interrupted `send` needs a person.
  const comparable = scenario.filter(
    ({ planner, replies }) => planner !== "workflow" && !/"(send|consult)"/.test(JSON.stringify(replies)),
  );
  await fc.assert(
    fc.asyncProperty(comparable, crashes, async (given, at) => {
      const [calm, crashed] = [await playScenario(given), await playScenario(given, at)];
      const outcome = ({ run }) => {
        const { status, history, summary, metrics, todos } = run.state();
        return { status, history, summary, todos, toolCalls: metrics.toolCalls, files: run.files() };
      };
      expect(outcome(crashed)).toEqual(outcome(calm));
      const work = ({ ran, requests }) => ran.length + requests.length;
      expect(work(crashed) - work(calm)).toBeLessThanOrEqual(at.length);
    }),
    { numRuns: 400 },
  );
});

it("writes events that fold alike in any pages", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, fc.integer({ min: 1, max: 30 }), async (given, split) => {
      const { events } = (await playScenario(given)).run;
      expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
      expect(fold(events.slice(split - 1), fold(events.slice(0, split)))).toEqual(fold(events));
    }),
  );
});
