import { stringify } from "csv-stringify/sync";
import { onTestFinished } from "vitest";
import { memoryRun } from "@/server/runtime/testing/memory-runtime";
import { feedbackLens } from "../..";
import { serveModel } from "../../model/testing/careful-model";
import { fileOf, REVIEWS } from "../../testing/feedback";

const RATINGS = { unlock: 1, map: 2, receipts: 4, saddles: 5, nothing: 5, stray: 3 };
const entries = Object.entries(REVIEWS).flatMap(([topic, texts]) => texts.map((text) => ({ topic, text })));

/** The bicycle reviews, a week apart from 6 January 2025. Even rows are German, and every third is on Pro. */
export const RIDES = stringify([
  ["date", "author", "rating", "country", "plan", "version", "review"],
  ...entries.map(({ topic, text }, at) => [
    new Date(Date.UTC(2025, 0, 6 + 7 * at)).toISOString().slice(0, 10),
    `rider_${at}`,
    RATINGS[topic],
    at % 2 ? "US" : "Germany",
    at % 3 ? "Basic" : "Pro",
    ["2.9", "2.10", "3.0.1"][Math.floor(at / 9)],
    text,
  ]),
]);

/** Analyses a file, and returns a way to ask about it. With a `reply`, the question has a model over HTTP. */
export async function analysed(text = RIDES, input = {}) {
  const source = fileOf(text);
  const analysis = memoryRun({ plugin: feedbackLens, source, input });
  await analysis.advance();
  const workspace = analysis.bytes();

  async function ask(goal: string, { reply = undefined, ...request }: any = {}) {
    const model = reply && (await serveModel(reply));
    if (model) onTestFinished(model.stop);
    const { plugin } = feedbackLens.questions;
    const given = { planner: "workflow", unattended: true, provider: model?.provider, input };
    const run = memoryRun({ plugin, source, workspace, goal, ...given, ...request });
    await run.advance();
    const { status, notes } = run.state();
    if (status !== "succeeded") throw new Error(JSON.stringify(run.events.at(-1).data));
    const documents = run.files();
    const answer = JSON.parse(documents["answer.json"]);
    return {
      answer,
      documents,
      markdown: documents["answer.md"],
      rows: answer.evidence.map(({ row }) => row).sort((a, b) => a - b),
      notes: [...notes].join("\n"),
      requests: model?.requests ?? [],
    };
  }
  return { source, workspace, ask };
}

/** A sound answer to the one call, which cites the first two quotes that it was shown. */
export function soundProse(request) {
  const quotes = request.messages[1].content.split("\n").map((line) => JSON.parse(line));
  return {
    sufficient: true,
    summary: "Riders are left standing.",
    points: [{ text: "Scanning does not help.", quoteIds: quotes.slice(0, 2).map(({ id }) => id) }],
  };
}

/** Has the scripted model refuse everything while `analyse` runs, so that the local method makes the analysis. */
export async function withoutHelp<Result>(model, analyse: () => Promise<Result>): Promise<Result> {
  model.script.push(...Array(100).fill({ text: "No." }));
  const result = await analyse();
  model.script.length = 0;
  model.requests.length = 0;
  return result;
}
