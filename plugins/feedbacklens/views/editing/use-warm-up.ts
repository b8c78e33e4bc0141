import { useQuery } from "@tanstack/react-query";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import type { Analysis } from "../../documents";

/** With fewer rows a first edit is quick anyway. With more, the server would not keep what it read. */
const ROWS = { least: 10_000, most: 300_000 };
/** The server ends a thread that has been idle for a minute. */
const EVERY_MS = 45_000;

/** Keeps the server ready for an edit while the page is in view of someone who may make one. */
export function useWarmUp(
  { totals, source }: Analysis,
  { query, edit }: Pick<PluginViewProps, "query" | "edit">,
) {
  useQuery({
    queryKey: ["feedbacklens", source.sha256, "warm_up"],
    queryFn: () => query("warm_up", {}),
    enabled: edit !== null && totals.count >= ROWS.least && totals.count <= ROWS.most,
    staleTime: EVERY_MS,
    refetchInterval: EVERY_MS,
    gcTime: 0,
  });
}
