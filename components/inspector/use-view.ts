import { useCallback, useEffect, useRef, useState } from "react";
import { useUrlState } from "@/components/ui/use-url-state";

const PARAMETERS = ["event", "find", "errors", "type", "tool", "raw"] as const;
const SETTLE_MS = 150;

/** What the timeline keeps in the address. `event` is SEQ, or SEQ.ID in a child run. What is left out is "". */
export type View = Record<(typeof PARAMETERS)[number], string>;

/** Whether an address says anything of the timeline. */
export function namesView(params: Pick<URLSearchParams, "has">): boolean {
  return PARAMETERS.some((name) => params.has(name));
}

/** A change shows at once. The address follows after a pause: browsers refuse to rewrite it as fast as a held key repeats. */
export function useView(): [View, (changes: Partial<View>) => void] {
  const [params, updateUrl] = useUrlState();
  const [ahead, setAhead] = useState<Partial<View>>({});
  const written = useRef(ahead);
  useEffect(() => {
    if (ahead === written.current) return;
    const timer = setTimeout(() => {
      written.current = ahead;
      updateUrl(ahead);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [ahead, updateUrl]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new address, whoever wrote it, replaces what was written before
  useEffect(() => {
    const outdated = written.current;
    const none = {};
    written.current = none;
    setAhead((current) => (current === outdated ? none : current));
  }, [params]);
  const inAddress = Object.fromEntries(PARAMETERS.map((name) => [name, params.get(name) ?? ""])) as View;
  const change = useCallback(
    (changes: Partial<View>) => setAhead((before) => ({ ...before, ...changes })),
    [],
  );
  return [{ ...inAddress, ...ahead }, change];
}
