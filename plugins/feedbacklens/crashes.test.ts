import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { expectCrashSafe } from "@/server/runtime/testing/crash-safety";
import { carefulAnswer, questionIn, replyWith, serveModel } from "./model/testing/careful-model";
import { csvOf, reviews } from "./model/testing/model-run";
import { BIKES, fileOf } from "./testing/feedback";

beforeAll(() => void vi.stubEnv("RUNLENS_EMBEDDER", "off"));

const load = async () => (await import(".")).feedbackLens;

it("survives a crash at any point of its plan", () => expectCrashSafe(load, { source: fileOf(BIKES) }));

it("survives a crash at any of its questions, though answers come in any order and some fall short", async () => {
  const model = await serveModel(async (request) => {
    const [{ step, lines }, answer] = [questionIn(request), carefulAnswer(request)];
    if (step === "label" && lines.length > 20) answer.rows.pop();
    await sleep(Math.random() * 5);
    return replyWith(request, answer);
  });
  onTestFinished(model.stop);
  const crashes = await expectCrashSafe(load, {
    source: fileOf(csvOf(reviews(80))),
    input: { textColumns: ["review"] },
    provider: model.provider,
  });
  expect(crashes).toBeGreaterThan(20);
});
