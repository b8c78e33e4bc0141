import { z } from "zod";
import { defineTask, defineTool, type ToolContext } from "@/server/runtime/contract";
import { ANALYSIS_PATH, BACKLOG_PATH, backlogSchema, ROWS_PATH } from "../documents";
import type { Input } from "../input";
import { buildAnalysis } from "../publishing/analysis";
import { digestOf, toJson } from "../publishing/digest";
import { writeLines } from "../publishing/rows-file";
import { DRAFT_PATH, discoverThemes } from "../themes/draft";
import { corpusOf, type Material, materialOf, TIMEOUT_MS } from "./shared";
import { applyEdits, type Edits, editsSchema } from "./theme-edits";

/** With no edits, finds the themes afresh. */
export const themesTask = defineTask(
  "themes",
  ({ file, draft: before, edits }: Material & { edits?: Edits }) => {
    const corpus = corpusOf(file);
    const draft = edits ? applyEdits(corpus, before, edits) : discoverThemes(corpus);
    const { analysis, lines } = buildAnalysis(corpus, draft);
    return { analysis, draft: JSON.stringify(draft), rows: writeLines(lines) };
  },
);

async function publish(context: ToolContext<Input>, edits?: Edits) {
  const { analysis, draft, rows } = await context.compute(themesTask, {
    ...(await materialOf(context)),
    edits,
  });
  const json = toJson(analysis);
  context.workspace.write(DRAFT_PATH, draft);
  context.workspace.write(ANALYSIS_PATH, json);
  context.workspace.write(ROWS_PATH, rows);
  for (const phrase of analysis.boilerplate)
    context.note(`Ignoring "${phrase}", which the exporter seems to have added to many rows.`);
  const backlog = await context.workspace.read(BACKLOG_PATH);
  const outdated = backlog && backlogSchema.parse(JSON.parse(backlog)).madeFrom !== digestOf(json);
  return {
    rows: analysis.accounting,
    themes: analysis.themes.map(
      ({ id, name, role, kind, count }) =>
        `${id} (${role === "strength" ? role : kind}, ${count} rows): ${name}`,
    ),
    next: outdated
      ? "The backlog and the report are now out of date. Call write_backlog, then write_report."
      : undefined,
  };
}

export const findThemes = defineTool({
  name: "find_themes",
  description: `Groups the feedback into problems and strengths by shared wording, and writes ${ANALYSIS_PATH} and ${ROWS_PATH}. Calling it again undoes every edit.`,
  arguments: z.strictObject({}),
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  run: (_, context: ToolContext<Input>) => publish(context),
});

export const editThemes = defineTool({
  name: "edit_themes",
  description:
    "Adds, renames, reshapes or drops themes and chooses their quotes, all or nothing, then recounts and writes the analysis again. With {} it lists the themes.",
  arguments: editsSchema,
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  run: (edits, context: ToolContext<Input>) => publish(context, edits),
});
