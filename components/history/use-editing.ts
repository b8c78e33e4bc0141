import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useCallback, useEffect, useRef, useState } from "react";
import { ApiError, postJson, runPath } from "@/components/api/client";
import { useWorkbench } from "@/components/api/workbench";
import type { RunSnapshot } from "@/components/runs/use-run";
import type { Manifest, PluginInfo, RunDetail } from "@/server/workbench/api";
import { may } from "@/server/workbench/shapes/access";
import type { Saved } from "@/server/workbench/shapes/revisions";
import { EditBase } from "./edit-base";

export function useMayEdit(run: RunDetail, plugin: PluginInfo | undefined): boolean {
  const user = useWorkbench().data?.user;
  return Boolean(run.review && plugin?.revising && user && may(user, "contribute"));
}

/**
 * Saves edits one after another, each on the revision that its author saw. Spread `watchTyping` on what holds the
 * fields. `prepare` loads what the page needs of a new revision, before the page turns to it.
 */
export function useEditing(
  run: RunDetail,
  plugin: PluginInfo | undefined,
  shown: number,
  prepare: (manifest: Manifest) => Promise<unknown>,
) {
  const client = useQueryClient();
  const [base] = useState(() => new EditBase());
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const latest = useRef({ shown, prepare });
  useEffect(() => {
    latest.current = { shown, prepare };
  });

  const edit = useCallback(
    (edit: Record<string, unknown>) => {
      const seen = base.seen(latest.current.shown);
      const save = async () => {
        try {
          const body = { base: base.withOwnEdits(seen), edit };
          const { revision, manifest } = await postJson<Saved>(runPath(run.id, "revisions"), body);
          base.saved(revision);
          await latest.current.prepare(manifest);
          await showRevision(client, run.id, manifest);
        } catch (error) {
          if (error instanceof ApiError && error.status === 409) {
            // They have now been told of the other edit, and are shown it, so saving again replaces it.
            await client.invalidateQueries({ queryKey: ["run", run.id] });
            base.told(client.getQueryData<RunSnapshot>(["run", run.id])?.manifest.revision ?? seen);
          }
          throw error;
        }
      };
      const saving = queue.current.then(save);
      queue.current = saving.catch(() => {});
      return saving;
    },
    [client, run.id, base],
  );

  const onTyping = ({ target }: SyntheticEvent) => {
    if (target instanceof Element && target.matches(TEXT_FIELDS)) base.typing(shown);
  };
  return {
    edit: useMayEdit(run, plugin) ? edit : null,
    watchTyping: { onFocusCapture: onTyping, onInputCapture: onTyping },
  };
}

const TEXT_FIELDS = "textarea, input:not([type]), input[type=text]";

/** Turns the run's page to a revision that was just made, and resolves once it has been drawn. */
export async function showRevision(client: QueryClient, runId: string, manifest: Manifest): Promise<void> {
  const queryKey = ["run", runId];
  await client.cancelQueries({ queryKey, exact: true });
  client.setQueryData<RunSnapshot>(queryKey, (snapshot) => {
    if (!snapshot || snapshot.manifest.revision > manifest.revision) return snapshot;
    const review = manifest.review && { state: manifest.review.state };
    return { ...snapshot, manifest, run: { ...snapshot.run, revision: manifest.revision, review } };
  });
  // React Query tells components in a timer of its own, which this one follows.
  await new Promise((resolve) => setTimeout(resolve));
  void client.invalidateQueries({ queryKey });
}
