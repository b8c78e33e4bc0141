import { defineTask, type ToolContext } from "@/server/runtime/contract";
import type { EmbedderFiles } from "../embedding/embedder";
import { familyFor } from "../embedding/family";
import { ensureEmbedder } from "../embedding/fetch";
import { openEmbedder } from "../embedding/open";
import type { Lesson } from "../labelling/lesson";
import { sampleRows } from "../labelling/sample";
import { weightOf } from "../language";
import { MAX_CELL_LENGTH } from "../language/passages";
import { meaningOf, unpackRows } from "../rows/rows";
import { teach } from "./lesson";

/** In letters: what two cores embed in about 40 seconds. */
const BUDGET = 2_500_000;
/** Only so much of a cell is read, and even the shortest text takes some time. */
const costOf = (text: string) => 20 + weightOf(text.slice(0, MAX_CELL_LENGTH));
const MAX_ROWS = 60_000;

const sampleTask = defineTask("sample", (job: { rows: Uint8Array; candidates: Uint32Array }) => {
  const rows = unpackRows(job.rows);
  const sample = sampleRows(rows, job.candidates, { budget: BUDGET, maxRows: MAX_ROWS, cost: costOf });
  const family = familyFor(sample.slice(0, 2_000).map((index) => meaningOf(rows, index)));
  return { sample: Uint32Array.from(sample), family };
});

interface Job {
  rows: Uint8Array;
  sample: Uint32Array;
  model: { files: EmbedderFiles } | { unavailable: string };
}

const discoverTask = defineTask("discover", async ({ rows, sample, model }: Job) => {
  if ("unavailable" in model) return teach(unpackRows(rows), sample, null, model.unavailable);
  const embedder = await openEmbedder(model.files);
  try {
    return await teach(unpackRows(rows), sample, embedder, null);
  } finally {
    await embedder.close();
  }
});

export const themeTasks = [sampleTask, discoverTask];

/** Finds the themes on this machine, and labels all of the candidates or, in a large file, a sample. */
export async function learnLocally(
  { compute, signal, progress }: Pick<ToolContext<unknown>, "compute" | "signal" | "progress">,
  rows: Uint8Array,
  candidates: Uint32Array,
): Promise<Lesson> {
  const { sample, family } = await compute(sampleTask, { rows, candidates });
  const model = await ensureEmbedder(family, { signal, progress });
  progress("Finding themes");
  return compute(discoverTask, { rows, sample, model });
}
