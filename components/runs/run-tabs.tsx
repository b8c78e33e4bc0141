import { DocumentsPane } from "@/components/documents/documents-pane";
import { PluginView } from "@/components/documents/plugin-view";
import { Inspector } from "@/components/inspector/inspector";
import { QuestionsPanel } from "@/components/questions/questions-panel";
import type { Tab } from "@/components/ui/tabs";
import type { PluginInfo } from "@/server/workbench/api";
import { lastReply, RunReport } from "./run-report";
import type { Journal } from "./use-journal";
import type { RunSnapshot } from "./use-run";

/** A run's result comes first. */
export function tabsOf({ run, manifest }: RunSnapshot, journal: Journal, plugin?: PluginInfo): Tab[] {
  const documents: Tab = {
    id: "documents",
    title: "Documents",
    count: manifest.documents.length,
    content: <DocumentsPane run={run} manifest={manifest} />,
  };
  const timeline: Tab = {
    id: "timeline",
    title: "Timeline",
    content: <Inspector runId={run.id} journal={journal} />,
  };
  if (run.parentId) {
    const reply = lastReply(journal.events);
    const report: Tab = { id: "report", title: "Report", content: <RunReport run={run} reply={reply} /> };
    if (manifest.documents.length === 0) return [report, timeline];
    return reply ? [documents, report, timeline] : [documents, timeline];
  }
  if (run.status !== "succeeded" || !plugin) return [documents, timeline];
  const views = plugin.views.map((view) => ({
    id: `view-${view.id}`,
    title: view.title,
    content: <PluginView run={run} view={view} digest={manifest.digest} />,
  }));
  const ask: Tab = { id: "ask", title: "Ask", content: <QuestionsPanel run={run} /> };
  return [...views, documents, ...(plugin.questions ? [ask] : []), timeline];
}
