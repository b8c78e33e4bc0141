import type { RunSummary } from "@/server/workbench/api";

export function runName(
  run: Pick<RunSummary, "id" | "fileName"> & Partial<Pick<RunSummary, "role">>,
): string {
  if (run.role === "child") return "Child run";
  if (run.role === "question") return "Question";
  return run.fileName ?? `Run ${run.id}`;
}
