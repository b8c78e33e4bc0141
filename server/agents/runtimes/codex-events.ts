// The lines of `codex exec --json`. Its counts of tokens are left out: the gateway has each request's.
import { z } from "zod";
import type { AgentStep } from "../../runtime/agents/shapes";
import { fromRoot, planning, saying } from "./steps";

const text = z.string().catch("");

const itemSchema = z.object({
  id: text,
  type: z.string(),
  status: text,
  text,
  message: text,
  command: text,
  aggregated_output: text,
  changes: z.array(z.object({ path: z.string(), kind: text })).catch([]),
  items: z.array(z.object({ text, completed: z.boolean() })).catch([]),
  server: text,
  tool: text,
});
export type CodexItem = z.infer<typeof itemSchema>;

/** Null for a line of any other kind. */
export const codexEventSchema = z
  .discriminatedUnion("type", [
    // It becomes an argument, so it must not read as an option.
    z.object({ type: z.literal("thread.started"), thread_id: z.string().regex(/^\w[\w-]{0,99}$/) }),
    z.object({ type: z.enum(["item.started", "item.completed"]), item: itemSchema }),
    z.object({ type: z.literal("error"), message: text }),
    z.object({ type: z.literal("turn.completed") }),
    z.object({ type: z.literal("turn.failed"), error: z.object({ message: text }).catch({ message: "" }) }),
  ])
  .nullable()
  .catch(null);

export function stepOf(item: CodexItem, folder: string): AgentStep {
  const failed = ["failed", "declined"].includes(item.status);
  switch (item.type) {
    case "agent_message":
      return saying("message", item.text);
    case "reasoning":
      return saying("thought", item.text);
    case "error":
      return saying("warning", item.message);
    case "command_execution":
      return { kind: "command", title: item.command, detail: item.aggregated_output, failed };
    case "file_change": {
      const files = item.changes.map((change) => fromRoot(folder, change.path));
      const detail = item.changes.map(({ kind }, index) => `${kind} ${files[index]}`).join("\n");
      return { kind: "edit", title: files.join(", "), detail, failed };
    }
    case "todo_list":
      return planning(item.items);
    default:
      return { kind: "tool", title: `${item.server} ${item.tool}`.trim() || item.type, detail: "", failed };
  }
}
