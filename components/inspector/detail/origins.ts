import type { PartSource } from "@/server/workbench/shapes/inspection";

export const SOURCES: Record<PartSource, { title: string; colour: string }> = {
  tool_schema: { title: "Tool schemas", colour: "bg-line-strong" },
  prompt: { title: "Prompt", colour: "bg-chart-3" },
  skill: { title: "Skill", colour: "bg-chart-5" },
  note: { title: "Notes", colour: "bg-chart-2" },
  summary: { title: "Summary", colour: "bg-chart-1" },
  conversation: { title: "Conversation", colour: "bg-chart-4" },
  material: { title: "Material", colour: "bg-chart-4" },
};

const TITLES = new Map([
  ["runtime", "Ground rules"],
  ["planner", "The planner’s instructions"],
  ["plan", "Plan"],
  ["documents", "Required documents"],
  ["employee", "The employee"],
  ["goal", "Goal"],
  ["input", "Input"],
  ["plugin", "Plugin prompt"],
  ["request", "The run’s own prompt"],
  ["skill", "Skill"],
  ["summary", "Summary of earlier turns"],
  ["tool", "Tool schema"],
  ["reply", "The model’s reply"],
  ["result", "Result of"],
  ["error", "Error from"],
  ["findings", "Findings of a check"],
  ["reminder", "Reminder"],
  ["instructions", "Instructions"],
  ["answer", "The answer’s schema"],
  ["material", "Material"],
]);

/** An origin such as `plugin:role`, in words. */
export function titleOf(origin: string): string {
  const [kind = "", ...name] = origin.split(":");
  if (kind === "note") return "Project note";
  const title = TITLES.get(kind) ?? kind;
  return name.length > 0 ? `${title} “${name.join(":")}”` : title;
}
