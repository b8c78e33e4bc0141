import { useSearchParams } from "next/navigation";
import { useEffect } from "react";

// Next writes each address back once it has rendered it, so after two quick changes `location` shows the
// first again for a moment. A third must build on the second, which is kept here until it is rendered.
let pending: URL | undefined;

function forgetPending() {
  pending = undefined;
}

/** The address with every change made so far, rendered or not. */
export function latestUrl(): URL {
  return new URL(pending?.pathname === location.pathname ? pending : location.href);
}

/** Sets query parameters, or removes those given as `null` or "". With `push`, Back undoes the change. */
export function updateUrl(changes: Record<string, string | null>, history: "push" | "replace" = "replace") {
  const url = latestUrl();
  const before = url.href;
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href === before) return;
  pending = url;
  window.addEventListener("popstate", forgetPending, { once: true });
  window.history[`${history}State`](null, "", url);
}

/** State that lives in the address, so that it survives a reload and can be sent to a colleague. */
export function useUrlState() {
  const params = useSearchParams();
  useEffect(() => {
    if (pending?.searchParams.toString() === params.toString()) forgetPending();
  });
  return [params, updateUrl] as const;
}
