import { defineTask, type ToolContext } from "@/server/runtime/contract";
import { unpackExamples } from "../carrying/examples";
import type { Project } from "../carrying/files";
import type { EmbedderFiles } from "../embedding/embedder";
import { familyFor } from "../embedding/family";
import { ensureEmbedder } from "../embedding/fetch";
import { MODELS } from "../embedding/models";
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

const sampleTask = defineTask(
  "sample",
  (job: { rows: Uint8Array; candidates: Uint32Array; project: Project | null }) => {
    const rows = unpackRows(job.rows);
    const sample = sampleRows(rows, job.candidates, { budget: BUDGET, maxRows: MAX_ROWS, cost: costOf });
    const texts = sample.slice(0, 2_000).map((index) => meaningOf(rows, index));
    return {
      sample: Uint32Array.from(sample),
      family: isMultilingual(job.project) ? "multilingual" : familyFor(texts),
    };
  },
);

/** That model reads English too, and keeping to it keeps the project's examples of use. */
function isMultilingual(project: Project | null): boolean {
  const embedders = unpackExamples(project?.examples).flatMap(({ embedder }) => embedder ?? []);
  return embedders.filter((name) => name === MODELS.multilingual.name).length > embedders.length / 2;
}

interface Job {
  rows: Uint8Array;
  sample: Uint32Array;
  model: { files: EmbedderFiles } | { unavailable: string };
  project: Project | null;
}

const discoverTask = defineTask("discover", async ({ rows, sample, model, project }: Job) => {
  if ("unavailable" in model) return teach(unpackRows(rows), sample, null, model.unavailable, project);
  const embedder = await openEmbedder(model.files);
  try {
    return await teach(unpackRows(rows), sample, embedder, null, project);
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
  project: Project | null,
): Promise<Lesson> {
  const { sample, family } = await compute(sampleTask, { rows, candidates, project });
  const model = await ensureEmbedder(family, { signal, progress });
  progress("Finding themes");
  return compute(discoverTask, { rows, sample, model, project });
}
