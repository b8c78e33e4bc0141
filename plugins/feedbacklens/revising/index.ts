import { defineRevising, InputError, type WorkspaceReader } from "@/server/runtime/contract";
import { ANALYSIS_PATH, BACKLOG_PATH, ROWS_PATH } from "../documents";
import { DRAFT_PATH } from "../draft";
import type { Input } from "../input";
import { LABELS_INDEX } from "../rows/labels";
import { ROWS_INDEX } from "../rows/rows";
import { compareTask } from "./compare";
import { contrastTask } from "./contrast";
import { type Edit, editSchema, kindOf, newThemeOf } from "./edit";
import { type Files, reviseTask } from "./revise";

export const revisingTasks = [reviseTask, compareTask, contrastTask];

/** Those of a run that has found its themes, whether or not it went on to rank them. */
async function findingsIn(workspace: WorkspaceReader) {
  const [rows, labels, draft, analysis, backlog] = await Promise.all([
    workspace.readBytes(ROWS_INDEX),
    workspace.readBytes(LABELS_INDEX),
    workspace.read(DRAFT_PATH),
    workspace.read(ANALYSIS_PATH),
    workspace.read(BACKLOG_PATH),
  ]);
  return rows && labels && draft && analysis ? { rows, labels, draft, analysis, backlog } : undefined;
}

async function filesIn(workspace: WorkspaceReader): Promise<Files | undefined> {
  const found = await findingsIn(workspace);
  return found?.backlog ? { ...found, backlog: found.backlog } : undefined;
}

export const revising = defineRevising<Input, Edit>({
  edit: editSchema,
  needsReviewer: ({ type }) => type === "record_accuracy",
  kindOf,
  async apply(edit, { workspace, compute, revision, earlierEdits }) {
    const [files, rowsFile] = await Promise.all([filesIn(workspace), workspace.readBytes(ROWS_PATH)]);
    if (!files || !rowsFile) throw new InputError("This run has no analysis to edit.");
    const used = newThemeOf(edit) ? (await earlierEdits()).flatMap((one) => newThemeOf(one) ?? []) : [];
    const { written, ...applied } = await compute(reviseTask, { files, rowsFile, edit, revision, used });
    for (const [path, content] of Object.entries(written)) workspace.write(path, content);
    return applied;
  },
  async compare(earlier, { workspace, compute }) {
    const [before, after] = await Promise.all([filesIn(earlier), filesIn(workspace)]);
    return before && after ? compute(compareTask, { before, after }) : [];
  },
  async contrast(first, second) {
    const [a, b] = await Promise.all([findingsIn(first.workspace), findingsIn(second.workspace)]);
    return a && b ? first.compute(contrastTask, { a, b }) : [];
  },
});
