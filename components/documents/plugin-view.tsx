import { type QueryClient, queryOptions, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ComponentType, useCallback, useState } from "react";
import { postJson, runPath } from "@/components/api/client";
import { Comments } from "@/components/comments/comments";
import { useEditing } from "@/components/history/use-editing";
import { useMay } from "@/components/projects/current-project";
import { HowMade } from "@/components/provenance/how-made";
import { Traced } from "@/components/provenance/traced";
import { MakeRequirement, WorkItems } from "@/components/requirements/make-requirement";
import { ErrorBoundary } from "@/components/ui/error-boundary";
import { Notice } from "@/components/ui/notice";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { LoadError, Loading } from "@/components/ui/states";
import type { Manifest, PluginInfo, RunDetail } from "@/server/workbench/api";
import { standingOf } from "@/server/workbench/shapes/standing";
import { documentText } from "./document-text";

interface Props {
  run: RunDetail;
  plugin: PluginInfo;
  view: PluginInfo["views"][number];
  manifest: Manifest;
}

function viewQuery(client: QueryClient, { run, view, manifest: { documents, revision, digest } }: Props) {
  return queryOptions({
    // A run that is resumed writes other documents under the same revision.
    queryKey: ["view", run.id, view.id, revision, digest],
    async queryFn() {
      const shown = documents.filter(({ path }) => view.documents.includes(path));
      const [module, texts] = await Promise.all([
        // The bundler includes every file that fits this pattern, so a new plugin's views need no entry here.
        import(`@/plugins/${run.plugin}/views/${view.id}.view.tsx`),
        Promise.all(
          shown.map(
            async (each) => [each.path, await client.fetchQuery(documentText(run.id, each))] as const,
          ),
        ),
      ]);
      const View: ComponentType<PluginViewProps> = module.default;
      return { View, documents: Object.fromEntries(texts), revision };
    },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 30_000,
  });
}

export function PluginView(props: Props) {
  const { run, plugin, manifest } = props;
  const client = useQueryClient();
  const loaded = useQuery(viewQuery(client, props));
  // The last revision stays up until the next has loaded, so the view keeps its scroll, focus and drawers.
  const [shown, setShown] = useState(loaded.data);
  if (loaded.data && loaded.data !== shown) setShown(loaded.data);
  const { edit, watchTyping } = useEditing(run, plugin, shown?.revision ?? manifest.revision, (next) =>
    client.prefetchQuery(viewQuery(client, { ...props, manifest: next })),
  );
  const query = useCallback<PluginViewProps["query"]>(
    (name, args) => postJson(runPath(run.id, "queries", name), args),
    [run.id],
  );
  const mayRun = useMay("contribute");
  const isReviewer = useMay("decide");
  const rerunHref = useCallback(
    (changes: Record<string, unknown>) =>
      `/?${new URLSearchParams({ task: run.plugin, from: run.id, changes: JSON.stringify(changes) })}`,
    [run.plugin, run.id],
  );
  if (!shown)
    return loaded.error ? <LoadError what="this view" query={loaded} /> : <Loading what="this view" />;

  const fallback = (
    <Notice tone="danger" title="This view could not show the documents">
      You can still read them under Documents.
    </Notice>
  );
  // What is on the screen, and on paper, must never pass for a later revision that is approved.
  const standing = standingOf(
    shown.revision === manifest.revision
      ? manifest
      : { revision: shown.revision, review: { state: "pending", by: null, at: null } },
  );
  return (
    <div {...watchTyping}>
      {run.status !== "succeeded" && (
        <div className="mb-3">
          <Notice tone="warning" title="Unverified">
            This is what the task last handed in. It did not pass the checks, so it cannot be approved.
          </Notice>
        </div>
      )}
      {loaded.error && (
        <div className="mb-3">
          <LoadError what={`revision ${manifest.revision}`} query={loaded} />
        </div>
      )}
      <ErrorBoundary resetKey={shown.revision} fallback={fallback}>
        <Traced runId={run.id} manifest={manifest}>
          <WorkItems runId={run.id} manifest={manifest} hasAny={plugin.hasWorkItems}>
            <shown.View
              digest={`${run.id}:${shown.revision}`}
              documents={shown.documents}
              query={query}
              standing={standing}
              rerunHref={mayRun ? rerunHref : null}
              edit={edit}
              isReviewer={isReviewer}
              Comments={Comments}
              HowMade={HowMade}
              MakeRequirement={MakeRequirement}
            />
          </WorkItems>
        </Traced>
      </ErrorBoundary>
    </div>
  );
}
