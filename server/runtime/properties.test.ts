import fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { cases } from "@/e2e/testing/seed";
import { rebuiltRequests } from "../workbench/inspection/testing/rebuilt";
import { INTERRUPTED, isFinished, totalTokens } from "./events";
import { fold } from "./fold";
import { sha256 } from "./hash";
import { addSpending, costOf, NOTHING_SPENT } from "./metrics";
import { PRICES } from "./testing/billing-model";
import { SOURCE, writeNote } from "./testing/note-plugin";
import { playScenario, STUBBORN, scenario } from "./testing/random-runs";
import { checkDocuments } from "./testing/run-plugin";

// Node's own promise timers do not follow the fake clock.
vi.mock("node:timers/promises", async (original) => ({
  ...(await original()),
  setTimeout: (ms, _value, { signal }) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const stop = () => reject(signal.reason);
      signal.addEventListener("abort", stop);
      setTimeout(() => resolve(signal.removeEventListener("abort", stop)), ms);
    }),
}));
const useFakeClock = () =>
  vi.useFakeTimers({ toFake: ["Date", "performance", "setTimeout", "clearTimeout"] });
beforeAll(useFakeClock);
afterEach(() => vi.clearAllTimers());
afterAll(() => vi.useRealTimers());

const crashesOf = (...when) =>
  fc.array(fc.record({ at: fc.noBias(fc.nat(9999)), when: fc.constantFrom(...when) }), {
    minLength: 1,
    maxLength: 3,
  });

/** The usual seed's scenarios must reach all that the claims are about. Another's may miss the rarest. */
function expectToHaveReached(wanted: string[], seen: Set<unknown>) {
  if (!process.env.TEST_SEED) expect(wanted.filter((each) => !seen.has(each))).toEqual([]);
}

/** The scenario without a crash, then with them, placed anywhere among the commits that it made. */
async function playTwice(given, crashes) {
  const calm = await playScenario(given);
  const placed = crashes.map(({ at, when }) => ({ commit: at % calm.commits, when }));
  return [calm, await playScenario(given, placed)];
}

/**
 * What the endpoint billed and the run cannot know of. `unseen`: input beyond the estimate where it
 * reported no usage, and a reply that died with its worker. `lastExcess`: input beyond the estimate in the
 * requests that were in flight last.
 */
function allowanceFor(ledger) {
  const unseen = { inputTokens: 0, outputTokens: 0 };
  let lastExcess = 0;
  for (const { worker, endedAt, isReported, excessInput, outputTokens } of ledger) {
    const isLost = worker.died && endedAt >= worker.lastStoredAt;
    const isLast = !ledger.some(
      (later) => later.inputTokens > 0 && later.worker.runId === worker.runId && later.startedAt >= endedAt,
    );
    if (isLost) unseen.outputTokens += outputTokens;
    if (isLost || !isReported) unseen.inputTokens += excessInput;
    else if (isLast) lastExcess += excessInput;
  }
  return { unseen, lastExcess };
}

function expectWithinLimits({ run, ledger }, limits) {
  const spent = spentBy(run);
  expect(spent.iterations).toBeLessThanOrEqual(limits.maxIterations);
  expect(spent.toolCalls).toBeLessThanOrEqual(limits.maxToolCalls);
  expect(spent.retries).toBeLessThanOrEqual(limits.maxRetries);
  expect(run.state().metrics.durationMs).toBeLessThanOrEqual(limits.timeoutMs);

  const { unseen, lastExcess } = allowanceFor(ledger);
  const known = (name) => ledger.reduce((sum, bill) => sum + bill[name], -unseen[name]);
  const [inputTokens, outputTokens] = [known("inputTokens"), known("outputTokens")];
  expect(totalTokens(spent)).toBeGreaterThanOrEqual(inputTokens + outputTokens);
  expect(inputTokens + outputTokens - lastExcess).toBeLessThanOrEqual(limits.maxTokens);
  const cost = costOf({ inputTokens: inputTokens - lastExcess, outputTokens }, PRICES);
  expect(cost).toBeLessThanOrEqual(limits.maxCost + 1e-12);
}

function expectToGiveUp({ run, workers }) {
  for (const [id, events] of run.journals) {
    const repeats = events.filter(
      ({ type, data }) => type === "model.finished" && data.text === STUBBORN.text,
    );
    expect(repeats.length).toBeLessThanOrEqual(5);
    expect(workers.filter(({ runId, died }) => runId === id && died === "always").length).toBeLessThanOrEqual(
      5,
    );
  }
}

function expectToWaitAsAsked({ ledger }) {
  for (const { request, worker, endedAt, retryAfterMs } of ledger.filter((bill) => bill.retryAfterMs)) {
    const same = ledger.filter(
      (bill) => bill.request.model === request.model && bill.worker.runId === worker.runId,
    );
    expect(same.filter(({ startedAt }) => startedAt > endedAt && startedAt < endedAt + retryAfterMs)).toEqual(
      [],
    );
  }
}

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

/** A request whose worker died as its start was committed is in the journal, and never went out. */
async function expectToRebuild({ run, ledger }) {
  const rebuilt = (await Promise.all([...run.journals.keys()].map((id) => rebuiltRequests(run, id)))).flat();
  const hashOf = ({ request }) => sha256(JSON.stringify(request));
  const hashes = rebuilt.map(hashOf);
  expect(hashes).toEqual(rebuilt.map(({ event }) => event.data.requestSha256));
  expect(ledger.map(hashOf).filter((hash) => !hashes.includes(hash))).toEqual([]);
}

it("ends within its limits, with well-formed requests that its journal gives again, and succeeds only on documents that pass", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      scenario,
      crashesOf("before", "before", "after", "after", "always"),
      async (given, crashes) => {
        const plays = await playTwice(given, crashes);
        expectToWaitAsAsked(plays[0]);
        for (const play of plays) {
          const { run, plugin, ledger, ran, allowed } = play;
          const { status } = run.state();
          expect(isFinished(status)).toBe(true);
          expectWithinLimits(play, given.limits);
          expectToGiveUp(play);
          await expectToRebuild(play);
          for (const { request } of ledger) expectWellFormed(request, plugin.description);
          if (status === "succeeded") expect(await checkDocuments(plugin, SOURCE, run.files())).toEqual([]);
          expect(ran.filter((tool) => tool === "send").length).toBeLessThanOrEqual(allowed);

          for (const { type, data } of run.events) {
            seen
              .add(type)
              .add(data.error?.limit ?? data.error?.code)
              .add(`for ${data.for}`);
            if (data.outcomeUnknown) seen.add("outcome unknown");
            if (data.setAside) seen.add("set aside");
            if (data.retryInMs && data.usage) seen.add("broken stream");
          }
          seen.add(`${given.planner} ${status}`);
        }
      },
    ),
    { numRuns: cases(200) },
  );
  const wanted = [
    ...["workflow", "stepwise", "plan_first", "parallel"].map((planner) => `${planner} succeeded`),
    ...["approval", "answer", "retry", "time", "children"].map((wait) => `for ${wait}`),
    ...["maxIterations", "maxToolCalls", "maxRetries", "maxTokens", "maxCost", "timeoutMs", "run.timed_out"],
    ...["verification_failed", "worker_crashed", "model_stuck", INTERRUPTED, "broken stream", "set aside"],
    ...["memory.summarised", "children.finished", "cut_off", "outcome unknown"],
  ];
  expectToHaveReached(wanted, seen);
});

it("comes to the same end whichever commits it crashes at, repeating at most one call for each", async () => {
  // Steps that run together, and questions, may interleave differently, and an interrupted `send` needs a person.
  const comparable = scenario.filter(
    ({ planner, replies }) => planner !== "workflow" && !/"(send|consult)"/.test(JSON.stringify(replies)),
  );
  await fc.assert(
    fc.asyncProperty(comparable, crashesOf("before", "after"), async (given, at) => {
      // An interrupted request is charged, so a crash may be what takes a run to one of these.
      const limits = { ...given.limits, maxTokens: 1e9, maxCost: 1e6, timeoutMs: 1e9 };
      const [calm, crashed] = await playTwice({ ...given, limits }, at);
      const outcome = ({ run }) => {
        const { status, history, summary, metrics, todos } = run.state();
        return { status, history, summary, todos, toolCalls: metrics.toolCalls, files: run.files() };
      };
      expect(outcome(crashed)).toEqual(outcome(calm));
      const work = ({ ran, ledger }) => ran.length + ledger.length;
      expect(work(crashed) - work(calm)).toBeLessThanOrEqual(at.length);
    }),
    { numRuns: cases(60) },
  );
});

it("writes events that fold alike in any pages", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, fc.integer({ min: 1, max: 30 }), async (given, split) => {
      const { events } = (await playScenario(given)).run;
      expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
      expect(fold(events.slice(split - 1), fold(events.slice(0, split)))).toEqual(fold(events));
    }),
    { numRuns: cases(30) },
  );
});

it("forks at any event, and ends within its limits, repeating no finished call and no unapproved one", async () => {
  const forkedAfter = new Set();
  await fc.assert(
    fc.asyncProperty(scenario, fc.noBias(fc.nat(9999)), fc.boolean(), async (given, at, otherModel) => {
      const first = await playScenario(given);
      const { run, plugin, ledger, ran } = first;
      // A type first, so that rare events are forked at as often as common ones.
      const types = [...new Set(run.events.map(({ type }) => type))];
      const alike = run.events.filter(({ type }) => type === types[at % types.length]);
      const atSeq = alike[Math.floor(at / types.length) % alike.length].seq;
      const [billed, handled] = [ledger.length, ran.length];
      const { model } = run.state().brief;
      const original = await run.fork(atSeq, {
        goal: "Another",
        ...(otherModel && { model: { ...model, name: "n" } }),
      });
      const { allowed } = await first.playOn();
      const [copied, own] = [run.events.slice(0, atSeq), run.events.slice(atSeq)];
      const { status, metrics, fork } = run.state();
      forkedAfter.add(copied.at(-1).type);

      expect(isFinished(status)).toBe(true);
      expect(copied).toEqual(original.slice(0, atSeq));
      expect(metrics.iterations).toBeLessThanOrEqual(given.limits.maxIterations);
      expect(metrics.toolCalls).toBeLessThanOrEqual(given.limits.maxToolCalls);
      expect(metrics.retries).toBeLessThanOrEqual(given.limits.maxRetries);
      expect(metrics.durationMs).toBeLessThanOrEqual(given.limits.timeoutMs);
      const bills = ledger.slice(billed);
      const spent = bills.reduce(
        (sum, bill) => sum + bill.inputTokens - bill.excessInput + bill.outputTokens,
        0,
      );
      expect(spent).toBeLessThanOrEqual(Math.max(0, given.limits.maxTokens - totalTokens(fork.reused)));
      for (const { request } of bills) expectWellFormed(request, "Another");
      if (status === "succeeded") expect(await checkDocuments(plugin, SOURCE, run.files())).toEqual([]);

      const keysOf = (events, ...types) =>
        events.filter(({ type }) => types.includes(type)).map(({ data }) => data.key ?? data.turn);
      const usable = copied.filter(({ data }) => !data.rejected && !(data.key && data.cutOff));
      const done = keysOf(usable, "tool.finished", "model.finished", "question.finished");
      expect(
        keysOf(own, "tool.started", "model.started", "question.started").filter((key) => done.includes(key)),
      ).toEqual([]);
      expect(ran.slice(handled).filter((tool) => tool === "send").length).toBeLessThanOrEqual(
        allowed - first.allowed,
      );
    }),
    { numRuns: cases(150) },
  );
  const wanted = [
    "run.created",
    "run.waiting",
    "run.resumed",
    "run.failed",
    "model.started",
    "tool.started",
    "question.started",
  ];
  expectToHaveReached(wanted, forkedAfter);
});

/** Steps beside each other, which race to a limit or to the same file. */
const RACES = [
  [{ calls: [], together: false }, 1160],
  [{ calls: [writeNote()], together: true }, 2300],
].map(([step, at]) => [
  {
    ...{ planner: "workflow", replies: [], answers: [], inputRate: 0.75, contextTokens: 3000 },
    steps: [step, { calls: [], together: true }],
    decisions: ["allow"],
    limits: { maxIterations: 1, maxToolCalls: 3, maxRetries: 0, maxTokens: 1000, timeoutMs: 100_000 },
  },
  [{ at, when: "after" }],
]);

it("replays with no difference, whatever the model, the people, crashes and a fork did", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, crashesOf("before", "after", "always"), async (given, crashes) => {
      const [calm, crashed] = await playTwice(given, crashes);
      const replay = async ({ run }) => {
        vi.useRealTimers();
        expect(await run.replay().finally(useFakeClock)).toEqual([]);
      };
      await replay(calm);
      await replay(crashed);
      await calm.run.fork(1 + (crashes[0].at % calm.run.events.length), { goal: "Another" });
      await replay(await calm.playOn());
    }),
    { numRuns: cases(25), examples: RACES },
  );
});
