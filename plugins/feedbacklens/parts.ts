import type { WorkspaceReader } from "@/server/runtime/contract";
import { ANALYSIS_PATH, allItems, analysisSchema, BACKLOG_PATH, backlogSchema } from "./documents";

/** What people can comment on: the themes, and the backlog's items wherever they stand. */
export async function parts({ workspace }: { workspace: WorkspaceReader }) {
  const json = async (path: string): Promise<unknown> => JSON.parse((await workspace.read(path)) ?? "null");
  const { themes } = analysisSchema.parse(await json(ANALYSIS_PATH));
  const items = allItems(backlogSchema.parse(await json(BACKLOG_PATH)));
  return [
    ...themes.map(({ id, name }) => ({ id, label: `Theme: ${name}` })),
    ...items.map(({ id, title }) => ({ id, label: `Backlog item: ${title}` })),
  ];
}
