import { defineQuery, defineTask, InputError, type ReadContext } from "@/server/runtime/contract";
import { DRAFT_PATH, draftSchema } from "../draft";
import { packedRowsOf, sourceRowQuery } from "../reading";
import type { ReadingOptions } from "../reading/options";
import { LABELS_INDEX, unpackLabels } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { pageOfRows } from "./page";
import { type RowsArguments, rowsArguments } from "./shapes";

const rowsTask = defineTask(
  "page_of_rows",
  (stored: { rows: Uint8Array; labels: Uint8Array; draft: string; args: RowsArguments }) =>
    pageOfRows(
      {
        rows: unpackRows(stored.rows),
        labels: unpackLabels(stored.labels),
        draft: draftSchema.parse(JSON.parse(stored.draft)),
      },
      stored.args,
    ),
);

const rowsQuery = defineQuery({
  arguments: rowsArguments,
  async run(args, context: ReadContext<ReadingOptions>) {
    const labels = await context.workspace.readBytes(LABELS_INDEX);
    const draft = await context.workspace.read(DRAFT_PATH);
    if (!labels || !draft) throw new InputError("This run has no analysis yet.");
    return context.compute(rowsTask, { rows: await packedRowsOf(context), labels, draft, args });
  },
});

export const queries = { rows: rowsQuery, source_row: sourceRowQuery };
export const queryTasks = [rowsTask];
