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
  // So does a question that has been answered, where it is, so that the answer can be seen and changed.
  const [questions, setQuestions] = useState<NonNullable<Preview["questions"]>>([]);
  if (data && data !== latest) {
    setLatest(data);
    const asked = data.questions ?? [];
    const isAnswered = (field: string) =>
      settled[field] !== undefined && !asked.some((open) => open.field === field);
    setQuestions([...asked, ...questions.filter(({ field }) => isAnswered(field))]);
  }
  return { data: data ?? latest, questions, error, refetch, updating: isLoading || settled !== input };
}
