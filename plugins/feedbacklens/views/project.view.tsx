import { useMemo } from "react";
import type { ProjectViewProps } from "@/components/ui/plugin-view";
import { OVERVIEW_PATH, overviewSchema } from "../carrying/overview-shape";
import { Changes } from "./project/changes";
import { Reports } from "./project/reports";
import { ThemeList } from "./project/theme-list";

export default function ProjectView({ documents, runHref }: ProjectViewProps) {
  const text = documents[OVERVIEW_PATH] ?? "";
  const overview = useMemo(() => overviewSchema.parse(JSON.parse(text)), [text]);
  return (
    <div className="space-y-4">
      <Changes overview={overview} runHref={runHref} />
      <ThemeList overview={overview} runHref={runHref} of="problem" />
      <ThemeList overview={overview} runHref={runHref} of="strength" />
      <Reports overview={overview} runHref={runHref} />
    </div>
  );
}
