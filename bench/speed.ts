import { MODELS } from "@/plugins/feedbacklens/embedding/models";
import { readExamples, readRows, TAKEAWAY, TWEETS, writeCsv } from "./data";
import type { Options } from "./options";
import { runPeer } from "./peer";
import { runCommand } from "./runlens";
import { type Cell, printTable, secondsOf, whole } from "./table";

const WARM_UP_ROWS = 200;

export async function speed({ folder, python, rows = 10_000 }: Options): Promise<void> {
  const reviews = readRows(folder, "trend_chatgpt_google_play.csv").map(({ content, ...rest }) => ({
    text: content,
    ...rest,
  }));
  const sets = [
    { name: "ChatGPT reviews", family: "english" as const, all: reviews },
    ...[TWEETS, TAKEAWAY].map((set) => ({
      ...set,
      all: readExamples(folder, set.file).map(({ text }) => ({ text })),
    })),
  ];
  const lines: Cell[][] = [];
  for (const { name, family, all } of sets) {
    const sample = all.slice(0, rows);
    const file = writeCsv("speed.csv", sample);
    const ours = await secondsOf(() => runCommand(file));
    let theirs: number | undefined;
    if (python) {
      const run = (texts: string) => runPeer(python, ["speed", MODELS[family].name, texts]);
      // Untimed, so that its model is downloaded and what Numba can keep is compiled.
      run(writeCsv("warm-up.csv", all.slice(0, WARM_UP_ROWS)));
      theirs = await secondsOf(() => run(file));
    }
    lines.push([name, whole(sample.length), ours.toFixed(1), theirs?.toFixed(1)]);
  }
  printTable("Speed", ["File", "Rows", "RunLens, seconds", "BERTopic, seconds"], lines);
}
