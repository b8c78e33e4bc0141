import { z } from "zod";
import { defineTool, type ToolContext } from "@/server/runtime/contract";
import { FOUND_LABELS_PATH, MEANINGS_PATH, readProject } from "../carrying/files";
import { inherit } from "../carrying/inherit";
import { ANALYSIS_PATH, ROWS_PATH } from "../documents";
import type { Input } from "../input";
import { extendLesson } from "../labelling/extend";
import { surveyTask } from "../labelling/survey";
import { learnWithModel } from "../model";
import { publishAnalysis } from "../publishing";
import { storeRows } from "../reading";
import { learnLocally } from "../themes";
import { bareLesson, GROUNDS_PATH, groundsTask } from "../tracing/grounds";
import { listThemes, reportedAnalysis, TIMEOUT_MS } from "./shared";

export const findThemes = defineTool({
  name: "find_themes",
  description: `Groups the feedback into problems and strengths, and writes ${ANALYSIS_PATH} and ${ROWS_PATH}. Calling it again undoes every edit, until the report is written: from then on it only lists the themes.`,
  arguments: z.strictObject({}),
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  async run(_, context: ToolContext<Input>) {
    const { input, compute, progress, note, workspace } = context;
    const reported = await reportedAnalysis(context);
    if (reported) {
      const next =
        "These themes were already found, and may hold people's corrections, so they were left as they are. Change them with edit_themes.";
      return { ...(await listThemes(context, reported)), next };
    }
    const rows = await storeRows(context);
    progress("Looking for look-alike rows");
    const survey = await compute(surveyTask, { rows, excludeBursts: input.excludeBursts });
    const learn = context.model && input.useModel ? learnWithModel : learnLocally;
    const project = await readProject(workspace);
    const { meanings, ...lesson } = await learn(context, rows, survey.candidates, project);
    const found = { rows, ...(await extendLesson(context, { rows, survey, lesson: bareLesson(lesson) })) };
    const { labels, draft } = project ? await inherit(context, project, found) : found;
    workspace.write(FOUND_LABELS_PATH, labels);
    workspace.write(GROUNDS_PATH, await compute(groundsTask, { lesson, rows, labels }));
    if (meanings) workspace.write(MEANINGS_PATH, meanings);

    if (draft.method.fallback) note(draft.method.fallback);
    for (const phrase of draft.boilerplate)
      note(`Ignoring "${phrase}", which the exporter seems to have added to many rows.`);
    progress("Counting");
    return listThemes(context, await publishAnalysis(context, { rows, labels, draft }));
  },
});
