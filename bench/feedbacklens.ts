// Runs FeedbackLens on each CSV file of a folder, and scores it where the file has a `label` column.
// The name says what the labels are: themes_*, kind_* or sentiment_*, with or without a prefix.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { feedbackLens } from "@/plugins/feedbacklens";
import { ROWS_PATH } from "@/plugins/feedbacklens/documents";
import type { Input } from "@/plugins/feedbacklens/input";
import { type Line, readLines } from "@/plugins/feedbacklens/publishing/rows-file";
import type { ToolContext } from "@/server/runtime/contract";
import { adjustedMutualInformation, macroF1, type Pair, purity } from "./scores";

/** The plan's tools and the check, on one thread and with no database. */
async function analyse(name: string, bytes: Buffer): Promise<Line[]> {
  const files = new Map<string, string>();
  const source = { name, bytes, sha256: createHash("sha256").update(bytes).digest("hex") };
  const context: ToolContext<Input> = {
    input: { file: name },
    goal: null,
    signal: new AbortController().signal,
    note: () => {},
    source: async () => source,
    compute: async (task, argument) => task.run(argument),
    workspace: { read: async (file) => files.get(file), write: (file, text) => files.set(file, text) },
  };
  for (const step of feedbackLens.plan) {
    for (const call of await step.calls(context)) {
      const tool = feedbackLens.tools.find((candidate) => candidate.name === call.tool);
      await tool?.run(tool.arguments.parse(call.arguments), context);
    }
  }
  const [finding] =
    (await feedbackLens.check?.({ ...context, document: (file) => files.get(file) ?? "" })) ?? [];
  if (finding) throw new Error(`${name}: ${finding.message}`);
  return readLines(files.get(ROWS_PATH) ?? "");
}

const threeKinds = (label: string) =>
  /bug|problem/.test(label) ? "bug" : /request/.test(label) ? "request" : "other";

function score(name: string, labels: string[], lines: Line[]): string {
  const pairs = (found: (line: Line) => string) =>
    lines.map((line, index): Pair => [labels[index] ?? "", found(line)]);
  if (name.includes("kind_")) {
    return `macro-F1 ${macroF1(pairs(({ kind }) => kind).map(([truth, found]) => [threeKinds(truth), threeKinds(found)])).toFixed(2)}`;
  }
  if (name.includes("sentiment_"))
    return `macro-F1 ${macroF1(pairs(({ sentiment }) => sentiment)).toFixed(2)}`;
  if (!name.includes("themes_")) return "";
  const all = pairs(({ themeIds }) => themeIds[0] ?? "").filter(([truth]) => !truth.includes("|"));
  const themed = all.filter(([, found]) => found !== "");
  const [overall, within] = [all, themed].map((some) => adjustedMutualInformation(some).toFixed(2));
  return `AMI ${overall}; among themed rows ${within}, purity ${purity(themed).toFixed(2)}`;
}

async function main(folder: string | undefined) {
  if (!folder) throw new Error("Name the folder that holds the CSV files: node bench/run.mjs DATA_FOLDER");
  console.log("| File | Rows | Themed | Seconds | Against its labels |\n|---|--:|--:|--:|---|");
  for (const name of readdirSync(folder)
    .filter((file) => file.endsWith(".csv"))
    .sort()) {
    const bytes = readFileSync(path.join(folder, name));
    const started = performance.now();
    const lines = await analyse(name, bytes);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    const labels = parse<{ label?: string }>(bytes, { columns: true, bom: true }).map(
      ({ label = "" }) => label,
    );
    const themed = Math.round(
      (100 * lines.filter(({ outcome }) => outcome === "themed").length) / lines.length,
    );
    console.log(`| ${name} | ${lines.length} | ${themed}% | ${seconds} | ${score(name, labels, lines)} |`);
  }
}

main(process.argv[2]).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
