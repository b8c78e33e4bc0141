import { computeInline } from "@/server/runtime/testing/memory-runtime";
import { checkDocuments } from "@/server/runtime/testing/run-plugin";
import { workspaceOf } from "@/server/runtime/workspace";
import { feedbackLens } from "../..";
import { revising } from "..";

/** The first revision of a run that `runPlugin` or `publish` made. */
export const firstRevision = (outcome, source = outcome.file) => revisionOf(source, outcome.bytes(), 1);

/** A revision in memory. `edit` gives the next, without checking it: `findings` does that, as offline. */
function revisionOf(
  source,
  files: Record<string, Uint8Array>,
  number: number,
  applied = undefined,
  saved = [],
) {
  const text = (path) => Buffer.from(files[path]).toString();
  const context = { workspace: workspaceOf(async (path) => files[path]), compute: computeInline };
  const documents = Object.fromEntries(feedbackLens.documents.map(({ path }) => [path, text(path)]));
  return {
    ...{ files, applied, documents, workspace: context.workspace },
    analysis: JSON.parse(text("feedback_analysis.json")),
    backlog: JSON.parse(text("product_backlog.json")),
    report: text("report.md"),
    findings: (changed = {}) => checkDocuments(feedbackLens, source, { ...documents, ...changed }),
    changesSince: (earlier) => revising.compare(earlier.workspace, context),
    query(name, args = {}) {
      const query = feedbackLens.queries[name];
      return query.run(query.arguments.parse(args), context);
    },
    /** The next revision, in which every edit since `earlier` is undone. */
    backTo: (earlier) => revisionOf(source, earlier.files, number + 1, undefined, saved),
    async edit(edit, ...later) {
      const next = { ...files };
      const write = (path, content) => Object.assign(next, { [path]: Buffer.from(content) });
      const workspace = { ...context.workspace, write };
      const applied = await revising.apply(revising.edit.parse(edit), {
        ...context,
        workspace,
        revision: number,
        earlierEdits: async () => saved,
      });
      const revision = revisionOf(source, next, number + 1, applied, [...saved, applied.settled ?? edit]);
      return later.length > 0 ? revision.edit(...later) : revision;
    },
  };
}
