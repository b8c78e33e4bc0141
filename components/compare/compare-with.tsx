import type { RunDetail } from "@/server/workbench/api";

export function CompareWith(_: { run: RunDetail }) {
  return null;
}
