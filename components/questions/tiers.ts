import type { Effort } from "@/server/workbench/shapes/questions";

/** What each effort is called, and what to offer when its answer is not enough. */
export const TIERS: Record<Effort, { name: string; next?: { effort: Effort; action: string } }> = {
  search: { name: "Search only", next: { effort: "call", action: "Ask the model" } },
  call: { name: "One model call", next: { effort: "run", action: "Look deeper" } },
  run: { name: "Step-by-step run" },
};
