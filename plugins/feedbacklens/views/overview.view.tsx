import { memo, useMemo } from "react";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { ANALYSIS_PATH, analysisSchema, BACKLOG_PATH, backlogSchema } from "../documents";
import { CheckDialog } from "./checking/check-dialog";
import { EditorProvider } from "./editing/editor";
import { Findings } from "./findings";
import { RowsDrawer } from "./rows-drawer";

// Every change in the drawer changes the address, which renders the view again.
const StillFindings = memo(Findings);

export default function Overview({
  documents,
  digest,
  query,
  edit,
  isReviewer,
  Comments,
  ...run
}: PluginViewProps) {
  const { analysis, backlog } = useMemo(
    () => ({
      analysis: analysisSchema.parse(JSON.parse(documents[ANALYSIS_PATH] ?? "")),
      backlog: backlogSchema.parse(JSON.parse(documents[BACKLOG_PATH] ?? "")),
    }),
    [documents],
  );
  return (
    <EditorProvider edit={edit} isReviewer={isReviewer} Comments={Comments} themes={analysis.themes}>
      <StillFindings analysis={analysis} backlog={backlog} {...run} />
      <RowsDrawer analysis={analysis} digest={digest} query={query} />
      <CheckDialog analysis={analysis} digest={digest} query={query} />
    </EditorProvider>
  );
}
