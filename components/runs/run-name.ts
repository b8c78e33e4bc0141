import type { RunSummary } from "@/server/workbench/api";

export function runName(run: RunSummary): string {
  return run.fileName ?? `Run ${run.id}`;
}
