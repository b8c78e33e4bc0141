import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { postJson } from "@/components/api/client";
import { useDebounced } from "@/components/ui/use-debounced";
import type { PluginInfo, Preview } from "@/server/workbench/api";

/** `input` must keep its identity until it changes. */
export function usePreview(plugin: PluginInfo, input: Record<string, unknown>) {
  const settled = useDebounced(input);
  const { data, error, isLoading, refetch } = useQuery({
    queryKey: ["preview", plugin.name, settled],
    queryFn: () => postJson<Preview>(`/api/plugins/${plugin.name}/preview`, { input: settled }),
    enabled: plugin.hasPreview,
    staleTime: Number.POSITIVE_INFINITY,
  });
  // The last good preview stays, because it holds the choices with which to undo a refused one.
  const [latest, setLatest] = useState<Preview>();
  if (data && data !== latest) setLatest(data);
  return { data: data ?? latest, error, refetch, updating: isLoading || settled !== input };
}
