// An ACP agent's tool call, as a step and as a request for leave.
import type { ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { z } from "zod";
import type { AgentRequest, AgentStep } from "../../runtime/agents/shapes";
import type { Capability } from "../../runtime/contract";
import { fromRoot } from "./steps";

/** Finding a diff takes time by the square of its size, on the server's own thread. */
const MOST_CHANGED_LINES = 1000;

const KINDS: Partial<Record<ToolKind, { step: AgentStep["kind"]; needs: Capability | null; verb?: string }>> =
  {
    read: { step: "read", needs: "read_code" },
    search: { step: "read", needs: "read_code" },
    edit: { step: "edit", needs: "write_code", verb: "Edit" },
    delete: { step: "edit", needs: "write_code", verb: "Delete" },
    move: { step: "edit", needs: "write_code", verb: "Move" },
    execute: { step: "command", needs: "run_commands" },
    fetch: { step: "tool", needs: "network" },
  };

const commandInputSchema = z.object({
  command: z.string().or(z.array(z.string()).transform((words) => words.map(quoted).join(" "))),
});
const quoted = (word: string) => (/^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

export function stepOf(call: ToolCallUpdate, folder: string): AgentStep {
  const kind = KINDS[call.kind ?? "other"]?.step ?? "tool";
  return {
    kind,
    title: titleOf(call, folder),
    detail: detailOf(call, folder),
    failed: call.status === "failed",
  };
}

export function requestOf(call: ToolCallUpdate, folder: string): AgentRequest {
  const title = titleOf(call, folder);
  const input = call.rawInput == null ? "" : JSON.stringify(call.rawInput, null, 2);
  return {
    action: call.kind === "execute" ? `Run ${title}` : title,
    detail: detailOf(call, folder) || input,
    needs: KINDS[call.kind ?? "other"]?.needs ?? null,
  };
}

/** The command or the files, where the agent gives them: its own title may be worded anew each time. */
function titleOf(
  { kind, title, name, rawInput, locations, content }: ToolCallUpdate,
  folder: string,
): string {
  const command = kind === "execute" && commandInputSchema.safeParse(rawInput).data?.command;
  if (command) return command;
  const verb = KINDS[kind ?? "other"]?.verb;
  const diffs = (content ?? []).filter((part) => part.type === "diff");
  const files = new Set((locations?.length ? locations : diffs).map((each) => fromRoot(folder, each.path)));
  return verb && files.size > 0 ? `${verb} ${[...files].join(", ")}` : title || name || "A tool call";
}

function detailOf({ content }: ToolCallUpdate, folder: string): string {
  return (content ?? [])
    .map((part) => textOf(part, folder))
    .filter(Boolean)
    .join("\n");
}

function textOf(part: ToolCallContent, folder: string): string {
  if (part.type === "content") return part.content.type === "text" ? part.content.text : "";
  if (part.type !== "diff") return "";
  const file = fromRoot(folder, part.path);
  const options = { maxEditLength: MOST_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(
    file,
    file,
    part.oldText ?? "",
    part.newText,
    undefined,
    undefined,
    options,
  );
  return patch ?? `${file} becomes:\n${part.newText}`;
}
