import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { onTestFinished } from "vitest";
import { memoryRun } from "@/server/runtime/testing/memory-runtime";
import { feedbackLens } from "../..";
import { questionIn, serveModel } from "./careful-model";

const OPENINGS = [
  "The bike would not unlock",
  "The map crashes as I zoom",
  "Please add a receipt for my trips",
  "Love the soft saddle",
];
const PLACES = ["station", "harbour", "library", "market", "school", "bridge", "stadium", "clinic", "park"];

/** Distinct invented reviews that take the four topics in turn. Review `at` is in row `at + 2`. */
export const reviews = (count: number) =>
  Array.from(
    { length: count },
    (_, at) => `${OPENINGS[at % 4]} near the ${PLACES[at % PLACES.length]}, at dock ${at + 1}.`,
  );

export const csvOf = (texts: string[]) =>
  stringify([
    ["author", "rating", "plan", "review"],
    ...texts.map((text, at) => [`rider_${at}`, 1 + (at % 5), at % 2 ? "Platinum" : "Bronze", text]),
  ]);

/** A run of the whole plan on these texts, with a model over HTTP. `finish` advances it to its end. */
export async function modelRun(texts: string[], reply?, { input = {}, limits = {}, cheapModel = null } = {}) {
  const model = await serveModel(reply);
  onTestFinished(model.stop);
  const run = memoryRun({
    plugin: feedbackLens,
    source: { name: "feedback.csv", bytes: Buffer.from(csvOf(texts)) },
    input: { textColumns: ["review"], ...input },
    planner: "workflow",
    provider: model.provider,
    limits,
    cheapModel,
  });
  const asked = (step: string) => model.requests.map(questionIn).filter((question) => question.step === step);

  async function finish() {
    await run.advance();
    const { status, notes, metrics } = run.state();
    if (status !== "succeeded") throw new Error(JSON.stringify(run.events.at(-1).data));
    const documents = run.files();
    const analysis = JSON.parse(documents["feedback_analysis.json"]);
    return {
      documents,
      analysis,
      counts: Object.fromEntries(analysis.themes.map(({ name, count }) => [name, count])),
      backlog: JSON.parse(documents["product_backlog.json"]),
      lines: parse(documents["feedback_rows.csv"], { columns: true, bom: true }) as any[],
      notes: [...notes].join("\n"),
      tokens: metrics.inputTokens + metrics.outputTokens,
      requests: model.requests,
      asked,
    };
  }
  return { events: run.events, resume: run.resume, requests: model.requests, finish };
}

export const analyseWith = async (...args: Parameters<typeof modelRun>) => (await modelRun(...args)).finish();
