import { useMemo } from "react";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { ANALYSIS_PATH, analysisSchema, BACKLOG_PATH, backlogSchema } from "../documents";
import { RowAccounting } from "./accounting";
import { BacklogList } from "./backlog";
import { RowsDrawer } from "./rows-drawer";
import { useSelection } from "./selection";
import { Summary } from "./summary";
import { ThemeChart } from "./theme-chart";

export default function Overview({ digest, documents, query }: PluginViewProps) {
  const { analysis, backlog } = useMemo(
    () => ({
      analysis: analysisSchema.parse(JSON.parse(documents[ANALYSIS_PATH] ?? "")),
      backlog: backlogSchema.parse(JSON.parse(documents[BACKLOG_PATH] ?? "")),
    }),
    [documents],
  );
  const selection = useSelection(analysis);
  return (
    <div className="@container space-y-4">
      <Summary analysis={analysis} backlog={backlog} />
      {analysis.themes.length > 0 && <ThemeChart themes={analysis.themes} onOpen={selection.openTheme} />}
      {backlog.items.length > 0 && (
        <BacklogList analysis={analysis} items={backlog.items} selection={selection} />
      )}
      <RowAccounting analysis={analysis} />
      <RowsDrawer analysis={analysis} selection={selection} digest={digest} query={query} />
    </div>
  );
}
