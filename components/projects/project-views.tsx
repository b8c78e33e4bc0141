"use client";
import { useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import type { ComponentType } from "react";
import { getJson } from "@/components/api/client";
import { usePlugins } from "@/components/api/workbench";
import { ButtonLink } from "@/components/ui/button";
import { ErrorBoundary } from "@/components/ui/error-boundary";
import { Notice } from "@/components/ui/notice";
import type { ProjectViewProps } from "@/components/ui/plugin-view";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { PluginInfo } from "@/server/workbench/api";
import type { ProjectViewData } from "@/server/workbench/shapes/revisions";

/** What each plugin makes of a project's approved runs. */
export function ProjectViews({ projectId }: { projectId: string }) {
  return (
    <Loaded what="the project’s results" query={usePlugins()}>
      {(plugins) => (
        <div className="space-y-6">
          {plugins.map(
            (plugin) =>
              plugin.projectView && (
                <ProjectView
                  key={plugin.name}
                  projectId={projectId}
                  plugin={plugin}
                  view={plugin.projectView}
                />
              ),
          )}
        </div>
      )}
    </Loaded>
  );
}

interface Props {
  projectId: string;
  plugin: PluginInfo;
  view: NonNullable<PluginInfo["projectView"]>;
}

async function load({ projectId, plugin, view }: Props) {
  const [module, data] = await Promise.all([
    import(`@/plugins/${plugin.name}/views/${view.id}.view.tsx`),
    getJson<ProjectViewData>(`/api/projects/${encodeURIComponent(projectId)}/views/${plugin.name}`),
  ]);
  const View: ComponentType<ProjectViewProps> = module.default;
  return { View, ...data };
}

const runHref = (runId: string) => `/runs/${encodeURIComponent(runId)}`;

function ProjectView(props: Props) {
  const { projectId, plugin, view } = props;
  const loaded = useQuery({
    queryKey: ["project", projectId, "view", plugin.name],
    queryFn: () => load(props),
  });
  const fallback = (
    <Notice tone="danger" title="This view could not show the project">
      The approved runs can still be read under Runs.
    </Notice>
  );
  return (
    <section aria-label={view.title} className="space-y-3">
      <h2 className="font-semibold text-base">{view.title}</h2>
      <Loaded what={view.title} query={loaded}>
        {({ View, documents, approvedRuns }) =>
          approvedRuns > 0 ? (
            <ErrorBoundary resetKey={documents} fallback={fallback}>
              <View documents={documents} runHref={runHref} />
            </ErrorBoundary>
          ) : (
            <div className="card">
              <EmptyState
                icon={ChartLine}
                title="Nothing is approved yet"
                action={<ButtonLink href="/runs?review=pending">See the drafts</ButtonLink>}
              >
                Once a {plugin.title} draft is approved, later runs in this project start from it and its
                corrections, and this page shows how things change from one to the next.
              </EmptyState>
            </div>
          )
        }
      </Loaded>
    </section>
  );
}
