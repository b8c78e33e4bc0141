export type { SkillProblem } from "@/server/runtime/skills/load";

/** A skill as one plugin would use it. */
export interface SkillInfo {
  name: string;
  description: string;
  origin: "plugin" | "user";
  license: string | null;
  compatibility: string | null;
  /** Used when a model is there to follow it and the request gives none. */
  goal: string | null;
  /** Input that the request's own overrides. */
  presets: Record<string, unknown>;
  /** Null takes no tool away. */
  allowedTools: string[] | null;
  /** Where RunLens departs from what the skill asks for. */
  warnings: string[];
}
