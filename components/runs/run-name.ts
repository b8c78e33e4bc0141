import type { RunSummary } from "@/server/workbench/api";

export function runName(
  run: Pick<RunSummary, "id" | "fileName"> & Partial<Pick<RunSummary, "role" | "task">>,
): string {
  if (run.role === "child") return "Child run";
  if (run.role === "question") return "Question";
  if (run.task)
    return `${run.task.type === "design" ? "Design" : "Change"} for #${run.task.requirement.number}`;
  return run.fileName ?? `Run ${run.id}`;
}
