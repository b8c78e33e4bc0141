import type { Tool } from "../contract";
import type { RunBrief } from "../events";

/** Why a run may not use a tool, or undefined if it may. A skill can only narrow what is allowed. */
export function denial(
  tool: Pick<Tool, "name" | "effect">,
  { skill, grants }: Pick<RunBrief, "skill" | "grants">,
): string | undefined {
  if (tool.effect === "external" && !grants.includes(tool.name)) {
    return `${tool.name} acts outside the run, and this run has no grant for that.`;
  }
  if (skill?.allowedTools && !skill.allowedTools.includes(tool.name)) {
    return `The skill "${skill.name}" does not allow ${tool.name}. It allows: ${skill.allowedTools.join(", ")}.`;
  }
  return undefined;
}
