import type { AgentStep } from "../../runtime/agents/shapes";

/** A step that is only words. Their first line is its title. */
export function saying(kind: "message" | "thought" | "warning", text: string): AgentStep {
  const [title = ""] = text.trim().split("\n", 1);
  return { kind, title, detail: text, failed: false };
}
