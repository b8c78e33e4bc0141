import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/api/client";
import type { SettingsInfo } from "@/server/workbench/shapes/settings";

export function useSettings() {
  return useQuery({
    queryKey: ["settings"],
    queryFn: () => getJson<SettingsInfo>("/api/settings"),
    refetchInterval: 15_000,
  });
}
