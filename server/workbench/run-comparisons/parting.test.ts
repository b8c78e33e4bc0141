import fc from "fast-check";
import { expect, it } from "vitest";
import { memoryRun } from "../../runtime/testing/memory-runtime";
import { COUNT, notePlugin, SOURCE, writeNote } from "../../runtime/testing/note-plugin";
import { runPluginCalls } from "../../runtime/testing/run-plugin";
import { aroundFirstDifference } from "./excerpts";
import { givenDifferences } from "./given";
import { findParting } from "./parting";

const { plugin } = notePlugin();
const eventsOf = async (...calls) => (await runPluginCalls(plugin, SOURCE, calls)).events;

function journal(events, { hasEnded = true, pageSize = 3 } = {}) {
  const read = { pages: 0 };
  async function* pages() {
    const numbered = events.map((event, index) => ({ ...event, seq: index + 1 }));
    for (let from = 0; from < events.length; from += pageSize) {
      read.pages += 1;
      yield numbered.slice(from, from + pageSize);
    }
  }
  return { pages: pages(), hasEnded, read };
}
const parting = (a, b) => findParting({ a, b }, new AbortController().signal);

const asked = (key) => ({ type: "question.started", data: { key, instructions: "Label.", material: key } });
const answered = (key, text = "Yes") => ({ type: "question.finished", data: { key, text } });
const refused = (key, retryInMs) => ({
  type: "question.failed",
  data: { key, retryInMs, error: { code: "busy" } },
});
const SUCCEEDED = { type: "run.succeeded", data: {} };

it("parts at the turn in which the model asks for something else, however the arguments are ordered", async () => {
  const [, { path, text }] = writeNote() as any;
  const a = await eventsOf(COUNT, writeNote());
  expect(await parting(journal(a), journal(await eventsOf(COUNT, ["write", { text, path }])))).toBeNull();

  const b = await eventsOf(COUNT, ["echo", { text }], writeNote());
  const found = await parting(journal(a), journal(b));
  expect([a[found.a - 1], b[found.b - 1]]).toMatchObject([
    { type: "model.finished", data: { turn: 2, calls: [{ tool: "write" }] } },
    { type: "model.finished", data: { turn: 2, calls: [{ tool: "echo" }] } },
  ]);
});

it("ignores the order of concurrent calls, retries and takeovers, and finds the one answer that differs", async () => {
  const keys = [..."abcdefgh"];
  const order = fc.shuffledSubarray(keys, { minLength: keys.length });
  const run = fc.record({
    starts: order,
    ends: order,
    retried: fc.subarray(keys),
    pageSize: fc.integer({ min: 1, max: 9 }),
  });
  const played = ({ starts, ends, retried }, odd = undefined) => [
    ...starts.map(asked),
    ...retried.flatMap((key) => [
      refused(key, 10),
      { type: "run.claimed", data: { worker: key } },
      asked(key),
    ]),
    ...ends.map((key) => answered(key, key === odd ? "No" : "Yes")),
    SUCCEEDED,
  ];
  await fc.assert(
    fc.asyncProperty(run, run, fc.constantFrom(...keys), async (x, y, odd) => {
      expect(await parting(journal(played(x), x), journal(played(y), y))).toBeNull();
      const [a, b] = [played(x), played(y, odd)];
      const found = await parting(journal(a, x), journal(b, y));
      expect([a[found.a - 1], b[found.b - 1]]).toEqual([answered(odd), answered(odd, "No")]);
    }),
  );
});

it("sets what only one run did beside what the other did instead", async () => {
  const a = [asked("a"), asked("b"), answered("a"), answered("b"), SUCCEEDED];
  expect(await parting(journal(a), journal([asked("c"), asked("a"), answered("a"), SUCCEEDED]))).toEqual({
    a: 2,
    b: 1,
  });
  expect(await parting(journal(a), journal([...a.slice(0, 3), refused("b", null)]))).toEqual({ a: 4, b: 4 });
});

it("does not take a run that is only behind for one that has parted", async () => {
  const a = [asked("a"), answered("a"), SUCCEEDED];
  expect(await parting(journal(a), journal(a.slice(0, 1), { hasEnded: false }))).toBeNull();
  expect(await parting(journal(a), journal(a.slice(0, 1)))).toEqual({ a: 2, b: undefined });
});

it("stops reading once the parting is certain", async () => {
  const rest = Array.from({ length: 300 }, (_, index) => answered(`later ${index}`));
  const [a, b] = ["Yes", "No"].map((text) => journal([asked("a"), answered("a", text), ...rest]));
  expect(await parting(a, b)).toEqual({ a: 2, b: 2 });
  expect([a.read.pages, b.read.pages]).toEqual([1, 1]);
});

it("names each thing that was given differently once", () => {
  const briefOf = (request) => memoryRun({ plugin, source: SOURCE, provider: {}, ...request }).state().brief;
  const a = briefOf({ goal: "Be brief" });
  const b = briefOf({ goal: "Be thorough", prompts: { role: "You write poems." }, input: { file: "again" } });
  expect(givenDifferences({ a, b })).toEqual([
    { name: "Goal", a: "Be brief", b: "Be thorough" },
    { name: "Prompt: role", a: "You write notes.", b: "You write poems." },
  ]);
  const withoutModel = briefOf({ goal: "Be brief", provider: undefined });
  expect(givenDifferences({ a, b: withoutModel }).map(({ name }) => name)).toEqual(["Planner", "Model"]);
});

it("cuts long texts to where they differ", () => {
  const [before, after] = ["😀".repeat(5000), "z".repeat(5000)];
  const { a, b } = aroundFirstDifference({ a: `${before} one ${after}`, b: `${before} two ${after}` });
  expect([a, b]).toEqual([expect.stringMatching(/^…😀+ one z+…$/u), a.replace("one", "two")]);
  expect(a.length).toBeLessThan(1500);
});
