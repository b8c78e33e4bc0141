// The labelled sets, as read from the data folder. docs/feedbacklens-benchmarks.md says where each is from.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { EmbedderFiles } from "@/plugins/feedbacklens/embedding/embedder";
import { seededRandom } from "@/plugins/feedbacklens/random";

/** Made files and the peer's scores. The bundle of the benchmark lies here too. */
export const WORK_FOLDER = path.resolve("node_modules/.cache/bench");

/** A distinct text, with every label that its copies have. */
export interface Example {
  text: string;
  labels: string[];
}

export interface DataSet {
  name: string;
  file: string;
  family: EmbedderFiles["family"];
}

const english = (name: string, file: string): DataSet => ({ name, file, family: "english" });
const chinese = (name: string, file: string): DataSet => ({ name, file, family: "multilingual" });

export const BANKING = english("Banking77", "themes_banking77_test.csv");
export const THEME_SETS = [
  BANKING,
  english("Airline complaints", "themes_airline_tweets.csv"),
  english("AWARE", "themes_aware_productivity.csv"),
  english("CFPB", "themes_cfpb_complaints.csv"),
  chinese("Cosmetics", "zh_themes_cosmetics.csv"),
  chinese("Shopping", "zh_category_online_shopping.csv"),
];
export const KIND_SETS = [english("Maalej", "kind_maalej.csv"), english("Panichella", "kind_panichella.csv")];
export const TWEETS = english("Airline tweets", "sentiment_airline_tweets.csv");
export const TAKEAWAY = chinese("Takeaway reviews", "zh_sentiment_waimai_10k.csv");

const labelledSchema = z.array(z.object({ text: z.string(), label: z.string() }));

export function readRows(folder: string, file: string): Record<string, string>[] {
  return parse(readFileSync(path.join(folder, file)), { columns: true, bom: true });
}

/** Shuffled with a fixed seed, so that any beginning of the list is a fair sample. */
export function readExamples(folder: string, file: string): Example[] {
  const labels = new Map<string, Set<string>>();
  for (const row of labelledSchema.parse(readRows(folder, file))) {
    const text = row.text.trim();
    if (text) labels.set(text, new Set([...(labels.get(text) ?? []), ...row.label.split("|")]));
  }
  const random = seededRandom();
  return [...labels]
    .map(([text, all]) => ({ example: { text, labels: [...all] }, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ example }) => example);
}

/** Only rows with exactly one label that is a theme. */
export function themeExamples(folder: string, { file }: DataSet): Example[] {
  return readExamples(folder, file).filter(({ labels }) => labels.length === 1 && labels[0] !== "Can't Tell");
}

export function writeCsv(name: string, rows: Record<string, string | undefined>[]): string {
  const file = path.join(WORK_FOLDER, name);
  mkdirSync(WORK_FOLDER, { recursive: true });
  writeFileSync(file, stringify(rows, { header: true }));
  return file;
}
