import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { MODELS } from "@/plugins/feedbacklens/embedding/models";
import { type DataSet, type Example, WORK_FOLDER, writeCsv } from "./data";

const SCRIPT = "bench/peer.py";

const scoreSchema = z.object({ ami: z.number(), nmi: z.number(), topics: z.number() });
const scoresSchema = z.object({ version: z.string(), distributions: scoreSchema, embeddings: scoreSchema });
export type PeerScores = z.infer<typeof scoresSchema>;

export function runPeer(python: string, args: string[]): string[] {
  const output = execFileSync(python, [SCRIPT, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, HF_HUB_DISABLE_TELEMETRY: "1", HF_HUB_DISABLE_PROGRESS_BARS: "1" },
  });
  return output.trim().split("\n");
}

/** Scores are kept for as long as the sample and the script stay the same. Without Python, only kept ones are given. */
export function peerScores(
  samples: { set: DataSet; examples: Example[] }[],
  python: string | undefined,
): (PeerScores | undefined)[] {
  const jobs = samples.map(({ set, examples }) => {
    const rows = examples.map(({ text, labels }) => ({ text, label: labels[0] }));
    const args = [MODELS[set.family].name, writeCsv(`sample-${set.file}`, rows)];
    const key = createHash("sha256")
      .update(JSON.stringify([args[0], rows]))
      .update(readFileSync(SCRIPT));
    return { args, kept: path.join(WORK_FOLDER, `peer-${key.digest("hex").slice(0, 16)}.json`) };
  });
  const missing = jobs.filter(({ kept }) => !existsSync(kept));
  if (python && missing.length > 0) {
    const lines = runPeer(python, ["quality", ...missing.flatMap(({ args }) => args)]);
    for (const [index, { kept }] of missing.entries()) writeFileSync(kept, lines[index] ?? "");
  }
  return jobs.map(({ kept }) =>
    existsSync(kept) ? scoresSchema.parse(JSON.parse(readFileSync(kept, "utf8"))) : undefined,
  );
}
