import { updateUrl, useUrlState } from "@/components/ui/use-url-state";

/** The revision that the address turns the Documents tab to, or null while that shows the latest. */
export function useEarlierRevision(latest: number): number | null {
  const [params] = useUrlState();
  const revision = Number(params.get("revision"));
  return revision >= 1 && revision < latest ? revision : null;
}

export function showLatest(): void {
  updateUrl({ revision: null });
}
