import { useQuery } from "@tanstack/react-query";
import type { RuntimeInfo } from "@/server/agents/agents";
import { getJson } from "./client";

export function useRuntimes() {
  return useQuery({
    queryKey: ["runtimes"],
    queryFn: async () => (await getJson<{ runtimes: RuntimeInfo[] }>("/api/runtimes")).runtimes,
    staleTime: 30_000,
  });
}

/** Gives the id until the titles have loaded. */
export function useRuntimeTitle(): (id: string) => string {
  const runtimes = useRuntimes().data;
  return (id) => runtimes?.find((runtime) => runtime.id === id)?.title ?? id;
}
