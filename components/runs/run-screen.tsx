"use client";
import { useState } from "react";
import { ApiError } from "@/components/api/client";
import { usePlugins } from "@/components/api/workbench";
import { DiscussionProvider } from "@/components/comments/discussion-provider";
import { useThreads } from "@/components/comments/use-threads";
import { Notice } from "@/components/ui/notice";
import { Loaded, Loading } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useUrlState } from "@/components/ui/use-url-state";
import type { PluginInfo } from "@/server/workbench/api";
import { NoSuchRun } from "./no-such-run";
import { RunEnding } from "./run-ending";
import { RunHeader } from "./run-header";
import { runName } from "./run-name";
import { RunSidebar } from "./run-sidebar";
import { tabsOf } from "./run-tabs";
import type { Journal } from "./use-journal";
import { type RunSnapshot, useRun } from "./use-run";
import { WaitPanel } from "./wait-panel";

export function RunScreen({ id }: { id: string }) {
  const { snapshot, journal } = useRun(id);
  const plugins = usePlugins();
  const missing = snapshot.error instanceof ApiError && snapshot.error.status === 404;
  const title = missing ? "Run not found" : snapshot.data ? runName(snapshot.data.run) : "Run";
  return (
    <>
      <title>{`${title} · RunLens`}</title>
      {missing ? (
        <NoSuchRun />
      ) : plugins.isLoading ? (
        <Loading what="the run" />
      ) : (
        <Loaded what="the run" query={snapshot}>
          {(data) => (
            <Run
              snapshot={data}
              journal={journal}
              plugin={plugins.data?.find(({ name }) => name === data.run.plugin)}
            />
          )}
        </Loaded>
      )}
    </>
  );
}

/** `plugin` is missing for a run whose plugin has since been removed; its documents and events still show. */
function Run({
  snapshot,
  journal,
  plugin,
}: {
  snapshot: RunSnapshot;
  journal: Journal;
  plugin?: PluginInfo;
}) {
  const [params, updateUrl] = useUrlState();
  const { run } = snapshot;
  const succeeded = run.status === "succeeded";
  const { revision } = snapshot.manifest;
  const threads = useThreads(run.id, revision, run.review !== null);
  const openThreads = threads.data?.threads.filter(({ resolved }) => !resolved).length;
  const tabs = tabsOf(snapshot, journal, plugin, openThreads);
  // How the run was set up, such as on a cheaper model than was asked for, bears on all that follows.
  const setUp = journal.events.find((event) => event.type === "run.created")?.data.notes ?? [];
  const notes = [...new Set(run.notes)].filter((note) => !setUp.includes(note));
  // Whoever asked for changes opens on them. Settled on arrival, so that no tab turns under a reader.
  const [opensOnChanges] = useState(typeof snapshot.review?.changesSince === "number");
  const first = tabs.find(({ id }) => opensOnChanges && id === "history") ?? tabs[0];
  // The result opens as soon as there is one, unless the reader is looking at an event.
  const opening = succeeded && !params.has("event") ? first : undefined;
  const selected = tabs.find((tab) => tab.id === params.get("tab")) ?? opening;
  return (
    <div className="space-y-4">
      <RunHeader run={run} task={plugin?.title ?? (run.role === "question" ? "Ask" : run.plugin)} />
      <WaitPanel run={run} />
      <RunEnding snapshot={snapshot} />
      {setUp.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      {journal.connection === "reconnecting" && (
        <Notice tone="warning">
          The connection to RunLens was lost. This page will catch up as soon as it is back.
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[minmax(0,1fr)_18.5rem] print:block">
        <DiscussionProvider
          runId={run.id}
          revision={revision}
          threads={threads}
          hasDraft={run.review !== null}
        >
          <Tabs
            label="Parts of the run"
            tabs={tabs}
            selected={selected?.id ?? "timeline"}
            onSelect={(tab) => updateUrl({ tab })}
          />
        </DiscussionProvider>
        <RunSidebar snapshot={snapshot} events={journal.events} notes={notes} />
      </div>
    </div>
  );
}
