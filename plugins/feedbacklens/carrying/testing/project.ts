import { computeInline, memoryRun } from "@/server/runtime/testing/memory-runtime";
import { workspaceOf } from "@/server/runtime/workspace";
import { feedbackLens } from "../..";
import { firstRevision } from "../../revising/testing/revision";
import { fileOf } from "../../testing/feedback";
import { OVERVIEW_PATH, overviewSchema } from "../overview-shape";

/** A project in memory. `approve` gives the project with one more approved revision. */
export function projectOf(files: Record<string, Uint8Array> = {}) {
  return {
    files,
    overview: () => overviewSchema.parse(JSON.parse(Buffer.from(files[OVERVIEW_PATH]).toString())),
    async run(text: string, request = {}) {
      const source = fileOf(text);
      const run = memoryRun({
        plugin: feedbackLens,
        source,
        planner: "workflow",
        unattended: true,
        workspace: files,
        ...request,
      });
      await run.advance();
      const { status, notes } = run.state();
      if (status !== "succeeded") throw new Error(JSON.stringify(run.events.at(-1).data));
      return { ...firstRevision(run, source), notes: [...notes].join("\n") };
    },
    workItems: ({ workspace }, runId: string, firstRunOf = (id: string) => id) =>
      feedbackLens.workItems({
        workspace,
        runId,
        firstRunOf,
        project: workspaceOf(async (path) => files[path]),
      } as any),
    async approve(revision, id: string) {
      const next = { ...files };
      await feedbackLens.carryForward({
        workspace: revision.workspace,
        compute: computeInline,
        run: { id, fileName: `${id}.csv`, approvedAt: "2025-06-01T00:00:00.000Z" },
        project: {
          ...workspaceOf(async (path) => files[path]),
          write: (path, content) => Object.assign(next, { [path]: Buffer.from(content) }),
        },
      });
      return projectOf(next);
    },
  };
}
