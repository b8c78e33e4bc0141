import { z } from "zod";
import {
  definePlugin,
  defineTask,
  describeRequirement,
  EVIDENCE_PATH,
  PATCH_PATH,
  rewriting,
  SUMMARY_PATH,
  type TaskContext,
  taskContextSchema,
} from "@/server/runtime/contract";
import { checkChange, strangersTask } from "./check";
import { evidenceSchema } from "./evidence";
import { filesOf, partOf } from "./patch";
import { MOST_SUMMARY_CHARACTERS, submitChange } from "./submit";

const RISKS = "Remaining risks";

const partsTask = defineTask("patch-parts", (patch: string) =>
  filesOf(patch).flatMap((file) => [
    partOf(file),
    ...file.hunks.flat().flatMap((line) => (line.kind === "note" ? [] : partOf(file, line))),
  ]),
);

export const codeChange = definePlugin<TaskContext>({
  name: "code_change",
  version: "1.0.0",
  title: "Code change",
  description: "Makes the change that an approved design describes, and tests it.",
  input: taskContextSchema.extend({
    design: z.string({ error: "A change needs an approved design" }).min(1),
  }),
  prompts: [
    {
      id: "task",
      text: "You make the change that an approved design describes, with tests, in the repository's own style. Change nothing else. Every file that Git does not ignore joins the change, so leave none that you installed, built or used as scratch. The repository's check is then run on a fresh clone with your change, and must pass. Never weaken it, or a test, to that end.",
    },
    {
      id: "summary",
      text: `Your summary is Markdown, and opens the pull request, so quote no customer in it. Cover the whole change since the commit, with any work that was in the files when you began. Say what changed and why, and where you departed from the design. End with a section headed "## ${RISKS}".`,
    },
  ],
  coding: {
    needs: ["read_code", "write_code"],
    canUse: ["run_commands", "network"],
    task: (context) =>
      [
        describeRequirement(context),
        `The approved design:\n\n${context.design}`,
        context.summary &&
          `The summary of the work that is already in the files. Yours replaces it, so keep what still holds:\n\n${context.summary}`,
      ]
        .filter(Boolean)
        .join("\n\n"),
    lastMessage: "Leave the change in the files. Your last message must be the summary, and nothing else.",
    handIn: (summary) => [{ tool: submitChange.name, arguments: { summary } }],
  },
  tools: [submitChange],
  tasks: [strangersTask, partsTask],
  documents: [
    { path: SUMMARY_PATH, title: "Summary", mediaType: "text/markdown", headings: [RISKS] },
    { path: PATCH_PATH, title: "Patch", mediaType: "text/x-diff" },
    { path: EVIDENCE_PATH, title: "Test evidence", mediaType: "application/json", schema: evidenceSchema },
  ],
  plan: [
    {
      id: "change",
      title: "Make the change, and hand it in",
      doneWhen: { documentsWritten: [PATCH_PATH] },
    },
  ],
  check: checkChange,
  views: [{ id: "change", title: "Change", documents: [SUMMARY_PATH, PATCH_PATH, EVIDENCE_PATH] }],
  parts: async ({ workspace, compute }) => compute(partsTask, (await workspace.read(PATCH_PATH)) ?? ""),
  revising: rewriting(SUMMARY_PATH, "the summary", MOST_SUMMARY_CHARACTERS),
});
