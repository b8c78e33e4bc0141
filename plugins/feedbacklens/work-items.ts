import type { WorkItem, WorkspaceReader } from "@/server/runtime/contract";
import { ANALYSIS_PATH, analysisSchema, BACKLOG_PATH, backlogSchema } from "./documents";

/** The backlog's items, less those that were rejected or have shipped. */
export async function workItems({ workspace }: { workspace: WorkspaceReader }): Promise<WorkItem[]> {
  const json = async (path: string): Promise<unknown> => JSON.parse((await workspace.read(path)) ?? "null");
  const { evidence } = analysisSchema.parse(await json(ANALYSIS_PATH));
  const { items, ended } = backlogSchema.parse(await json(BACKLOG_PATH));
  const quotes = new Map(evidence.map(({ id, quote, row }) => [id, { text: quote, row }]));
  return [...items, ...ended].map(
    ({ id, action, title, problem, reason, acceptanceCriteria, evidenceIds }) => ({
      id,
      kind: action === "fix" ? "bug" : "requirement",
      title,
      description: [problem ?? reason, acceptanceCriteria.map((each) => `- ${each}`).join("\n")]
        .filter(Boolean)
        .join("\n\n"),
      quotes: evidenceIds.flatMap((each) => quotes.get(each) ?? []),
    }),
  );
}
