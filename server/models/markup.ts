// A server whose parser does not match its model leaves the model's markup in the reply's text.
import { readArguments } from "../runtime/models/json";
import type { ModelReply, ModelRequest, ModelToolCall } from "../runtime/ports";

const END_OF_THOUGHT = "</think>";

export function withoutMarkup(reply: ModelReply, { tools }: ModelRequest): ModelReply {
  const text = withoutThinking(reply.text);
  if (tools.length === 0 || reply.calls.length > 0) return { ...reply, text };
  const [said = "", ...blocks] = text.split("<tool_call>");
  const calls = blocks.flatMap((block) => callIn(block.split("</tool_call>", 1)[0] ?? "") ?? []);
  return { ...reply, calls, text: calls.length > 0 ? said.trim() : text };
}

/** The opening tag may be in the model's template instead. An answer that only quotes the tags keeps them. */
function withoutThinking(text: string): string {
  const end = text.indexOf(END_OF_THOUGHT);
  const after = end < 0 ? "" : text.slice(end + END_OF_THOUGHT.length).trimStart();
  if (text.trimStart().startsWith("<think>")) return after;
  // JSON has no line break inside a string.
  return end >= 0 && (end === 0 || text[end - 1] === "\n") ? after : text;
}

function callIn(block: string): ModelToolCall | undefined {
  const json = readArguments(block);
  if (json.ok && "name" in json.value && typeof json.value.name === "string") {
    const args = "arguments" in json.value ? json.value.arguments : {};
    return {
      id: "",
      tool: json.value.name,
      arguments: typeof args === "string" ? args : JSON.stringify(args),
    };
  }
  // A call that breaks off is still a call, and not "done". Its arguments can never be run.
  const [, tool] = /"name"\s*:\s*"([\w-]{1,64})"/.exec(block) ?? [];
  return tool ? { id: "", tool, arguments: "{" } : undefined;
}
