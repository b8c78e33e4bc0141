import { z } from "zod";
import { defineQuery, defineTask, InputError, type ReadContext } from "@/server/runtime/contract";
import { ANALYSIS_PATH, analysisSchema } from "../documents";
import { DRAFT_PATH, draftSchema } from "../draft";
import { packedRowsOf, sourceRowQuery } from "../reading";
import type { ReadingOptions } from "../reading/options";
import { warmUpQuery } from "../revising/warm-up";
import { LABELS_INDEX, unpackLabels } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { pageOfRows } from "./page";
import { doubtfulRows, sampleOfRows } from "./review";
import { doubtfulArguments, type RowsArguments, rowsArguments } from "./shapes";

type Context = ReadContext<ReadingOptions>;
type Stored = { rows: Uint8Array; labels: Uint8Array; draft: string };

const NO_ANALYSIS = "This run has no analysis yet.";

async function storedIn(context: Context): Promise<Stored> {
  const labels = await context.workspace.readBytes(LABELS_INDEX);
  const draft = await context.workspace.read(DRAFT_PATH);
  if (!labels || !draft) throw new InputError(NO_ANALYSIS);
  return { rows: await packedRowsOf(context), labels, draft };
}

const open = ({ rows, labels, draft }: Stored) => ({
  rows: unpackRows(rows),
  labels: unpackLabels(labels),
  draft: draftSchema.parse(JSON.parse(draft)),
});

const rowsTask = defineTask("page_of_rows", (given: Stored & { args: RowsArguments }) =>
  pageOfRows(open(given), given.args),
);
const sampleTask = defineTask("accuracy_sample", (given: Stored & { analysis: string }) =>
  sampleOfRows(open(given), analysisSchema.parse(JSON.parse(given.analysis))),
);
const doubtfulTask = defineTask(
  "doubtful_rows",
  (given: Stored & { args: z.infer<typeof doubtfulArguments> }) => doubtfulRows(open(given), given.args),
);

export const queries = {
  rows: defineQuery({
    arguments: rowsArguments,
    run: async (args, context: Context) => context.compute(rowsTask, { ...(await storedIn(context)), args }),
  }),
  source_row: sourceRowQuery,
  warm_up: warmUpQuery,
  accuracy_sample: defineQuery({
    arguments: z.strictObject({}),
    async run(_, context: Context) {
      const analysis = await context.workspace.read(ANALYSIS_PATH);
      if (!analysis) throw new InputError(NO_ANALYSIS);
      return context.compute(sampleTask, { ...(await storedIn(context)), analysis });
    },
  }),
  doubtful_rows: defineQuery({
    arguments: doubtfulArguments,
    run: async (args, context: Context) =>
      context.compute(doubtfulTask, { ...(await storedIn(context)), args }),
  }),
};
export const queryTasks = [rowsTask, sampleTask, doubtfulTask];
