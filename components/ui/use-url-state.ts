import { useSearchParams } from "next/navigation";

/** Sets query parameters, or removes those given as `null` or "". With `push`, Back undoes the change. */
export function updateUrl(changes: Record<string, string | null>, history: "push" | "replace" = "replace") {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) window.history[`${history}State`](null, "", url);
}

/** State that lives in the address, so that it survives a reload and can be sent to a colleague. */
export function useUrlState() {
  return [useSearchParams(), updateUrl] as const;
}
