import { useQuery } from "@tanstack/react-query";
import { type ComponentType, useCallback } from "react";
import { postJson, request, runPath } from "@/components/api/client";
import { Comments } from "@/components/comments/comments";
import { standingOf } from "@/components/review/review-status";
import { ErrorBoundary } from "@/components/ui/error-boundary";
import { Notice } from "@/components/ui/notice";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { Loaded } from "@/components/ui/states";
import type { PluginInfo, RunDetail } from "@/server/workbench/api";

interface Props {
  run: RunDetail;
  view: PluginInfo["views"][number];
  digest: string;
}

async function load({ run: { id: runId, plugin }, view }: Props) {
  const read = async (path: string) =>
    [path, await (await request(runPath(runId, "documents", ...path.split("/")))).text()] as const;
  const [module, texts] = await Promise.all([
    // The bundler includes every file that fits this pattern, so a new plugin's views need no entry here.
    import(`@/plugins/${plugin}/views/${view.id}.view.tsx`),
    Promise.all(view.documents.map(read)),
  ]);
  const View: ComponentType<PluginViewProps> = module.default;
  return { View, documents: Object.fromEntries(texts) };
}

export function PluginView(props: Props) {
  const { run, view, digest } = props;
  const loaded = useQuery({
    queryKey: ["view", run.id, view.id, digest],
    queryFn: () => load(props),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const rerunHref = useCallback(
    (changes: Record<string, unknown>) =>
      `/?${new URLSearchParams({ task: run.plugin, from: run.id, changes: JSON.stringify(changes) })}`,
    [run.plugin, run.id],
  );
  const fallback = (
    <Notice tone="danger" title="This view could not show the documents">
      You can still read them under Documents.
    </Notice>
  );
  return (
    <Loaded what="this view" query={loaded}>
      {({ View, documents }) => (
        <ErrorBoundary key={digest} fallback={fallback}>
          <View
            digest={digest}
            documents={documents}
            query={(name, args) => postJson(runPath(run.id, "queries", name), args)}
            standing={standingOf(run)}
            rerunHref={rerunHref}
            edit={null}
            Comments={Comments}
          />
        </ErrorBoundary>
      )}
    </Loaded>
  );
}
