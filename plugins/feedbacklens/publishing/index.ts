import { defineTask, type ToolContext } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, ROWS_PATH } from "../documents";
import { DRAFT_PATH, type Draft } from "../draft";
import type { Input } from "../input";
import { Ledger } from "../ranking/ledger";
import type { PeriodChoice } from "../ranking/period";
import { LABELS_INDEX, unpackLabels } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { buildAnalysis } from "./analysis";
import { toJson } from "./digest";
import { writeRowsFile } from "./rows-file";

/** The rows and labels are packed. */
interface Findings {
  rows: Uint8Array;
  labels: Uint8Array;
  draft: Draft;
}

const analysisTask = defineTask(
  "publish_analysis",
  ({ rows, labels, draft, options }: Findings & { options: PeriodChoice & Pick<Input, "language"> }) =>
    buildAnalysis(new Ledger(unpackRows(rows), unpackLabels(labels), options), draft, options.language),
);

const rowsFileTask = defineTask("publish_rows", ({ rows, labels }: Omit<Findings, "draft">) =>
  writeRowsFile(unpackRows(rows), unpackLabels(labels)),
);

export const publishingTasks = [analysisTask, rowsFileTask];

export async function publishAnalysis(
  context: ToolContext<Input>,
  { rows, labels, draft }: Findings,
): Promise<Analysis> {
  const { input, workspace } = context;
  const [analysis, rowsFile] = await Promise.all([
    context.compute(analysisTask, { rows, labels, draft, options: input }),
    context.compute(rowsFileTask, { rows, labels }),
  ]);
  if (!analysis.period && analysis.totals.counted > 0 && (input.periodDays || input.periodEnd))
    context.note("No dates were read, so the backlog is ranked on the whole file, not on the chosen period.");
  workspace.write(LABELS_INDEX, labels);
  workspace.write(DRAFT_PATH, JSON.stringify(draft));
  workspace.write(ANALYSIS_PATH, toJson(analysis));
  workspace.write(ROWS_PATH, rowsFile);
  return analysis;
}
