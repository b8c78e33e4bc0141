import { useQuery } from "@tanstack/react-query";
import type { PluginInfo, WorkbenchInfo } from "@/server/workbench/api";
import { getJson } from "./client";

export function useWorkbench(options?: { staleTime: number }) {
  return useQuery({
    ...options,
    queryKey: ["workbench"],
    queryFn: () => getJson<WorkbenchInfo>("/api/workbench"),
  });
}

export function usePlugins() {
  return useQuery({
    queryKey: ["plugins"],
    queryFn: async () => (await getJson<{ plugins: PluginInfo[] }>("/api/plugins")).plugins,
    staleTime: 60_000,
  });
}
