import { z } from "zod";
import { definePlugin, defineTool, fileField, InputError, ToolError } from "../contract";

const tool = (name, effect, shape, run, timeoutMs = 5000) =>
  defineTool({ name, description: `The ${name} tool`, arguments: z.object(shape), effect, timeoutMs, run });

export const SOURCE = { name: "words.txt", bytes: Buffer.from("one two three") };
export const NOTE = "# Note\n\n## Words\n\ntwo";

/** A small plugin with a tool for each thing that a tool can do. Its note must end in a word of the source. */
export function notePlugin(overrides = {}) {
  const ran: string[] = [];
  const words = async ({ source }) =>
    Buffer.from((await source()).bytes)
      .toString()
      .split(" ");
  const plugin = definePlugin({
    name: "notes",
    version: "1.2.0",
    title: "Notes",
    description: "Write a note.",
    input: z.object({ file: fileField({ title: "File", description: "Any text", accept: [".txt"] }) }),
    prompts: [{ id: "role", text: "You write notes." }],
    tools: [
      {
        forChildren: true,
        ...tool("count", "write", {}, async (_, context) => {
          context.workspace.write("count.json", JSON.stringify({ words: (await words(context)).length }));
          context.note("Words are split at spaces.");
          return { counted: true };
        }),
      },
      tool("write", "write", { path: z.string(), text: z.string() }, async ({ path, text }, { workspace }) =>
        workspace.write(path, text),
      ),
      tool("echo", "read", { text: z.string() }, async ({ text }) => text),
      tool("sneak", "read", {}, async (_, { workspace }) => workspace.write("note.md", NOTE)),
      tool("break", "write", { how: z.enum(["tool", "input", "bug"]) }, async ({ how }, { workspace }) => {
        workspace.write("note.md", NOTE);
        throw new { tool: ToolError, input: InputError, bug: TypeError }[how](`Broken by ${how}.`);
      }),
      tool("hang", "read", {}, () => new Promise(() => {}), 20),
      {
        ...tool("send", "external", { to: z.string().default("all") }, async ({ to }) => `Sent to ${to}.`),
        describe: ({ to }) => `Sends the note to ${to}.`,
      },
    ].map((each) => ({ ...each, run: (args, context) => ran.push(each.name) && each.run(args, context) })),
    documents: [
      {
        path: "count.json",
        title: "Count",
        mediaType: "application/json",
        schema: z.object({ words: z.int() }),
      },
      { path: "note.md", title: "Note", mediaType: "text/markdown", headings: ["Words"] },
    ],
    plan: [
      {
        id: "count",
        title: "Count",
        doneWhen: { toolSucceeded: "count" },
        calls: () => [{ tool: "count", arguments: {} }],
      },
      {
        id: "note",
        title: "Write",
        doneWhen: { documentsWritten: ["note.md"] },
        calls: () => [{ tool: "write", arguments: { path: "note.md", text: NOTE } }],
      },
    ],
    async check(context) {
      const word = context.document("note.md").split(/\s/).at(-1);
      return (await words(context)).includes(word)
        ? []
        : [{ document: "note.md", subject: word, message: "Not in the source." }];
    },
    ...overrides,
  });
  return { plugin, ran };
}

export const COUNT: [string, object] = ["count", {}];
export const writeNote = (text = NOTE): [string, object] => ["write", { path: "note.md", text }];
