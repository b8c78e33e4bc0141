import { z } from "zod";
import {
  DESIGN_PATH,
  definePlugin,
  defineTool,
  describeRequirement,
  listingOf,
  rewriting,
  type TaskContext,
  taskContextSchema,
} from "@/server/runtime/contract";
import { examineTask, NEW_FILES } from "./citations";
import { CITED_CODE_PATH, citedCode } from "./cited-code";

const MOST_CHARACTERS = 60_000;
const HEADINGS = ["Approach", "Changes", "Risks"];

const SHAPE = `The design is Markdown. It opens with a "# " heading, and has these sections:
- "## Approach": how the code works today, and what should change. For a bug, its cause.
- "## Changes": file by file, with the tests to add.
- "## ${NEW_FILES}": each file to be made, if there are any.
- "## Risks": what could go wrong, and what you could not find out.
Cite the code that it rests on in backticks, as \`path:line\` or \`path:from-to\`, with the path from the repository's root. Every file and line that you name is checked against the commit.`;

const writeDesign = defineTool<TaskContext, { markdown: string }>({
  name: "write_design",
  description: `Writes ${DESIGN_PATH}, in place of any earlier one.`,
  arguments: z.object({ markdown: z.string().trim().min(1).max(MOST_CHARACTERS) }),
  effect: "write",
  timeoutMs: 10 * 60_000,
  async run({ markdown }, context) {
    const { checkout, workspace, compute } = context;
    if (!checkout) throw new Error("This run has no checkout.");
    const listing = await listingOf(context);
    const { citations, faults } = await compute(examineTask, { markdown, listing });
    workspace.write(DESIGN_PATH, `${markdown}\n`);
    workspace.write(CITED_CODE_PATH, await citedCode(checkout, listing, citations));
    return ["Written.", ...faults.slice(0, 20).map(({ message }) => `To mend: ${message}`)].join("\n");
  },
});

/** Agents like to say "Here is the design" first, or to fence the whole of it. */
function designIn(message: string): string {
  // It may have no title, and a later "# " is then a comment in its code.
  const start = Math.max(0, message.search(/^##? /m));
  const isFenced = (message.slice(0, start).match(/^```/gm)?.length ?? 0) % 2 === 1;
  return message.slice(
    start,
    isFenced ? Math.max(message.lastIndexOf("\n```"), start) || undefined : undefined,
  );
}

export const techDesign = definePlugin<TaskContext>({
  name: "tech_design",
  version: "1.0.0",
  title: "Technical design",
  description: "Reads a repository, and drafts the design for a requirement.",
  input: taskContextSchema,
  prompts: [
    {
      id: "task",
      text: "You draft a technical design for people to review. Read the code first. Change nothing.",
    },
    { id: "shape", text: SHAPE },
  ],
  coding: {
    needs: ["read_code"],
    canUse: ["run_commands"],
    task: (context) =>
      [describeRequirement(context), context.design && `The last draft:\n\n${context.design}`]
        .filter(Boolean)
        .join("\n\n"),
    lastMessage: "Your last message must be the whole design, and nothing else.",
    handIn: (message) => [{ tool: writeDesign.name, arguments: { markdown: designIn(message) } }],
  },
  tools: [writeDesign],
  tasks: [examineTask],
  documents: [
    { path: DESIGN_PATH, title: "Design", mediaType: "text/markdown", headings: HEADINGS },
    { path: CITED_CODE_PATH, title: "Cited code", mediaType: "text/markdown" },
  ],
  plan: [
    {
      id: "design",
      title: "Read the code, and write the design",
      doneWhen: { documentsWritten: [DESIGN_PATH] },
    },
  ],
  async check(context) {
    const given = { markdown: context.document(DESIGN_PATH), listing: await listingOf(context) };
    const { faults } = await context.compute(examineTask, given);
    return faults.map((fault) => ({ document: DESIGN_PATH, ...fault }));
  },
  revising: rewriting(DESIGN_PATH, "the design", MOST_CHARACTERS),
});
