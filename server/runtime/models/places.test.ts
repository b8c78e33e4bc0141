import { expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { FairLine } from "../../fair-line";
import { openAiCompatible } from "../../models/openai-compatible";
import { startScriptedModel } from "../../models/testing/scripted-model";
import { causeOf } from "../../workbench/inspection/cause";
import { memoryRun } from "../testing/memory-runtime";
import { notePlugin, SOURCE } from "../testing/note-plugin";
import { echo, FINISH } from "../testing/play";

/** A run whose provider has one place, which `occupy` takes for another run. */
async function setUp(script, request = {}) {
  const model = await startScriptedModel(script);
  onTestFinished(model.stop);
  const line = new FairLine(() => 1);
  const takePlace = (signal, onWait?) => line.enter({ projectId: "p", waiting: 0 }, signal, onWait);
  const provider = { ...openAiCompatible({ baseUrl: model.baseUrl, apiKey: "key" }), takePlace };
  const run = memoryRun({ plugin: notePlugin().plugin, source: SOURCE, provider, ...request });
  const waits = () => run.events.filter(({ type }) => type === "model.waiting").map(({ data }) => data);
  const occupy = () => takePlace(new AbortController().signal);
  async function advanceAfterWait(leave) {
    const advancing = run.advance();
    await vi.waitUntil(() => waits().length > 0, 30_000);
    leave();
    await advancing;
  }
  return { run, waits, occupy, advanceAfterWait };
}

it("journals one wait for all of a call's questions", async () => {
  const [count, ...others] = notePlugin().plugin.tools;
  const ask = async (args, context) => {
    const question = (material) => ({ instructions: "Answer.", material, answer: z.object({}) });
    await Promise.all(["a", "b", "c"].map((material) => context.model.ask(question(material))));
    return count.run(args, context);
  };
  const { plugin } = notePlugin({ tools: [{ ...count, run: ask }, ...others], usesModel: () => true });
  const script = Array(3).fill({ text: "{}" });
  const { run, waits, occupy, advanceAfterWait } = await setUp(script, { plugin, planner: "workflow" });
  await advanceAfterWait(await occupy());
  expect(waits()).toEqual([{ provider: "default", call: "count-1" }]);
  expect(run.state()).toMatchObject({ status: "succeeded", metrics: { modelCalls: 3 } });
  expect(await run.replay()).toEqual([]);
});

it("names the wait as the cause of a time-out, charges nothing for it, and replays", async () => {
  const { run, waits, occupy } = await setUp([echo(), ...FINISH], { limits: { timeoutMs: 2500 } });
  const leave = await occupy();
  await run.advance();
  expect(waits()).toEqual([{ provider: "default", call: null }]);
  expect(run.state()).toMatchObject({ status: "timed_out", metrics: { modelCalls: 0 } });
  expect(causeOf(run.events)).toEqual({
    statement: expect.stringMatching(/waited for a place at the provider “default”.*maxConcurrent/),
    seq: run.events.length - 1,
  });
  leave();
  run.resume({ limits: { timeoutMs: 60_000 } });
  await run.advance();
  expect(run.state().status).toBe("succeeded");
  expect(await run.replay()).toEqual([]);
});
