import fc from "fast-check";
import { expect, it } from "vitest";
import { isFinished, newEventSchema } from "./events";
import { fold } from "./fold";
import { StoreError } from "./ports";
import { memoryRun } from "./testing/memory-runtime";
import { COUNT, NOTE, notePlugin, SOURCE, writeNote } from "./testing/note-plugin";
import { checkDocuments } from "./testing/run-plugin";

const call = fc.record({
  id: fc.constantFrom("", "same", "other"),
  made: fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(COUNT, writeNote()) },
    { weight: 1, arbitrary: fc.string({ unit: "binary" }).map((text) => writeNote(`${NOTE}${text}`)) },
    {
      weight: 1,
      arbitrary: fc.constantFrom(["break", { how: "bug" }], ["send", {}], ["fly", {}], ["sneak", {}]),
    },
    { weight: 1, arbitrary: fc.tuple(fc.constantFrom("echo", "write", "write_todos"), fc.jsonValue()) },
  ),
});
const reply = fc.record({
  text: fc.string({ unit: "binary" }),
  calls: fc.array(
    call.map(({ id, made: [tool, args] }) => ({ id, tool, arguments: JSON.stringify(args) })),
    { maxLength: 3 },
  ),
  cutOff: fc.nat(9).map((roll) => roll === 9),
  usage: fc.record({ inputTokens: fc.nat(100), outputTokens: fc.nat(20) }),
});
const scenario = fc.record({
  replies: fc.array(reply, { maxLength: 8 }),
  limits: fc.record({
    maxIterations: fc.integer({ min: 1, max: 15 }),
    maxToolCalls: fc.nat(20),
    maxTokens: fc.integer({ min: 1, max: 3000 }),
  }),
});
const DONE = { text: "", calls: [], cutOff: false, usage: { inputTokens: 1, outputTokens: 1 } };

/** Plays a scenario to its end, with the worker dying at each of the commits numbered in `crashes`. */
async function play({ replies, limits }, crashes: number[] = []) {
  const requests = [];
  const provider = {
    async complete({ messages }) {
      requests.push(messages);
      return replies[messages.filter(({ role }) => role === "assistant").length] ?? DONE;
    },
  };
  const { plugin, ran } = notePlugin();
  const run = memoryRun({ plugin, source: SOURCE, provider, limits });
  const { append } = run.runtime.log;
  let commits = 0;
  run.runtime.log.append = (...args) =>
    crashes.includes(commits++) ? Promise.reject(new StoreError()) : append(...args);
  for (let attempt = 0; attempt <= crashes.length && !isFinished(run.state().status); attempt += 1) {
    await run.advance().catch((error) => expect(error).toBeInstanceOf(StoreError));
  }
  return { run, plugin, ran, requests };
}

it("ends within its limits, with well-formed requests, and succeeds only on documents that pass", async () => {
  const endings = new Set();
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const { run, plugin, requests } = await play(given);
      const { status, metrics } = run.state();
      endings.add(run.events.at(-1).data.error?.code ?? status);
      expect(isFinished(status)).toBe(true);
      expect(metrics.iterations).toBeLessThanOrEqual(given.limits.maxIterations);
      expect(metrics.toolCalls).toBeLessThanOrEqual(given.limits.maxToolCalls);
      if (status === "succeeded") {
        expect(metrics.inputTokens + metrics.outputTokens).toBeLessThanOrEqual(given.limits.maxTokens);
        expect(await checkDocuments(plugin, SOURCE, run.files())).toEqual([]);
      }
      for (const messages of requests) {
        let unanswered = [];
        for (const message of messages) {
          if (message.role === "tool") expect(message.callId).toBe(unanswered.shift());
          else expect(unanswered).toEqual([]);
          if (message.role === "assistant") unanswered = message.calls.map(({ id }) => id);
          expect(new Set(unanswered.filter(Boolean)).size).toBe(unanswered.length);
        }
        expect(unanswered).toEqual([]);
      }
    }),
    { numRuns: 300 },
  );
  expect(endings).toEqual(new Set(["succeeded", "limit_exceeded", "verification_failed"]));
});

it("comes to the same end whichever commits it crashes at, repeating at most one call for each", async () => {
  await fc.assert(
    fc.asyncProperty(
      scenario,
      fc.uniqueArray(fc.nat(12), { minLength: 1, maxLength: 3 }),
      async (given, crashes) => {
        const [calm, crashed] = [await play(given), await play(given, crashes)];
        const outcome = ({ run }) => {
          const { status, history, metrics, todos } = run.state();
          return { status, history, todos, toolCalls: metrics.toolCalls, files: run.files() };
        };
        expect(outcome(crashed)).toEqual(outcome(calm));
        const work = ({ ran, requests }) => ran.length + requests.length;
        expect(work(crashed) - work(calm)).toBeLessThanOrEqual(crashes.length);
      },
    ),
    { numRuns: 200 },
  );
});

it("writes events that parse back, and fold alike in any pages", async () => {
  await fc.assert(
    fc.asyncProperty(scenario, fc.integer({ min: 1, max: 30 }), async (given, split) => {
      const { events } = (await play(given)).run;
      expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
      for (const { type, data } of events)
        expect(newEventSchema.parse({ type, data })).toEqual({ type, data });
      expect(fold(events.slice(split - 1), fold(events.slice(0, split)))).toEqual(fold(events));
    }),
  );
});
