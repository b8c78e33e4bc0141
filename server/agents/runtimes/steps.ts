// What the providers' steps have in common.
import path from "node:path";
import type { AgentStep } from "../../runtime/agents/shapes";

/** A step that is only words. Their first line is its title. */
export function saying(kind: "message" | "thought" | "warning", text: string): AgentStep {
  const [title = ""] = text.trim().split("\n", 1);
  return { kind, title, detail: text, failed: false };
}

export function planning(items: { text: string; completed: boolean }[]): AgentStep {
  const detail = items.map(({ text, completed }) => `- [${completed ? "x" : " "}] ${text}`).join("\n");
  return { kind: "thought", title: "Plan", detail, failed: false };
}

/** For a call that was cut off, and may well have done something. */
export const NOT_ENDED = "It had not ended.";

export const fromRoot = (folder: string, file: string) => path.relative(folder, path.resolve(folder, file));
