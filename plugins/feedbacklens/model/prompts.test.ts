import { expect, it, onTestFinished, vi } from "vitest";
import { memoryRun } from "@/server/runtime/testing/memory-runtime";
import { feedbackLens } from "..";
import { RIDES } from "../questions/testing/ask";
import { fileOf } from "../testing/feedback";
import { DATA_ONLY } from "./prompts";
import { questionIn, serveModel } from "./testing/careful-model";

it("asks in a run's own words, and keeps the rules that are not to be reworded", async () => {
  vi.stubEnv("RUNLENS_EMBEDDER", "off");
  const { provider, requests, stop } = await serveModel();
  onTestFinished(stop);
  const prompts = {
    "find-themes": "Find them.",
    "merge-themes": "Merge them.",
    "label-rows": "Label them.",
    "word-item": "Word it.",
  };
  const run = memoryRun({
    plugin: feedbackLens,
    source: fileOf(RIDES),
    planner: "workflow",
    provider,
    prompts,
  });
  await run.advance();

  expect(run.state().status).toBe("succeeded");
  const sent = requests.map((request) => questionIn(request).instructions);
  expect([...new Set(sent.map((text) => text.split("\n")[0]))]).toEqual(Object.values(prompts));
  for (const text of sent) expect(text).toContain(DATA_ONLY);
});
