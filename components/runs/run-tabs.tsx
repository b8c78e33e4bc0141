import { ThreadList } from "@/components/comments/thread-list";
import { DocumentsPane } from "@/components/documents/documents-pane";
import { PluginView } from "@/components/documents/plugin-view";
import { HistoryPane } from "@/components/history/history-pane";
import { Inspector } from "@/components/inspector/inspector";
import { QuestionsPanel } from "@/components/questions/questions-panel";
import type { Tab } from "@/components/ui/tabs";
import type { RunEvent } from "@/server/runtime/events";
import type { PluginInfo } from "@/server/workbench/api";
import { lastReply, RunReport } from "./run-report";
import type { LiveJournal } from "./use-journal";
import type { RunSnapshot } from "./use-run";

export function timelineTab(live: LiveJournal, opening: RunEvent[]): Tab {
  return { id: "timeline", title: "Timeline", content: <Inspector {...live} opening={opening} /> };
}

/** A run's result comes first. */
export function tabsOf(
  snapshot: RunSnapshot,
  events: RunEvent[],
  timeline: Tab,
  plugin?: PluginInfo,
  openThreads?: number,
): Tab[] {
  const { run, manifest } = snapshot;
  const documents: Tab = {
    id: "documents",
    title: "Documents",
    count: manifest.documents.length,
    content: <DocumentsPane run={run} plugin={plugin} manifest={manifest} />,
  };
  if (run.parentId) {
    const reply = lastReply(events);
    const report: Tab = { id: "report", title: "Report", content: <RunReport run={run} reply={reply} /> };
    if (manifest.documents.length === 0) return [report, timeline];
    return reply ? [documents, report, timeline] : [documents, timeline];
  }
  const hasHistory = run.review && (plugin?.revising || run.revision > 1 || run.followsId);
  const history: Tab[] = hasHistory
    ? [
        {
          id: "history",
          title: "History",
          count: run.revision - 1,
          content: <HistoryPane snapshot={snapshot} plugin={plugin} />,
        },
      ]
    : [];
  const comments: Tab[] = run.review
    ? [{ id: "comments", title: "Comments", count: openThreads, content: <ThreadList /> }]
    : [];
  const hasSucceeded = run.status === "succeeded";
  // What a failed task handed in is what explains the failure.
  const wasHandedIn = (path: string) => manifest.documents.some((each) => each.path === path);
  if (!plugin || !(hasSucceeded || (run.task && run.error)))
    return [documents, ...comments, ...history, timeline];
  const views = plugin.views
    .filter((view) => hasSucceeded || view.documents.every(wasHandedIn))
    .map((view) => ({
      id: `view-${view.id}`,
      title: view.title,
      content: <PluginView run={run} plugin={plugin} view={view} manifest={manifest} />,
    }));
  const ask: Tab = { id: "ask", title: "Ask", content: <QuestionsPanel run={run} /> };
  return [...views, documents, ...(plugin.questions ? [ask] : []), ...comments, ...history, timeline];
}
