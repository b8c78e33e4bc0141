import { useRef, useState } from "react";
import type { RowFilter, ShownRow } from "../../queries/shapes";
import type { RowChoice } from "../../revising/edit";

export type Ticks = ReturnType<typeof useTicks>;

/** Which of the rows that match `filter` are selected. Another filter starts with none. */
export function useTicks(filter: RowFilter, loaded: ShownRow[], total: number) {
  const key = JSON.stringify(filter);
  const [state, setState] = useState<{ key: string; ticked: Set<number> | "all" }>();
  if (state && state.key !== key) setState(undefined);
  const last = useRef<number>(undefined);
  const numbers = loaded.map(({ row }) => row);
  const all = state?.ticked === "all";
  const ticked = new Set(numbers.filter((row) => state?.ticked === "all" || state?.ticked.has(row)));
  const count = all ? total : ticked.size;
  return {
    count,
    total,
    /** By number wherever the person could see them all, so that no row is changed unseen. */
    rows: (count > ticked.size ? { filter } : [...ticked]) satisfies RowChoice,
    has: (row: number) => ticked.has(row),
    setAll: (on: boolean) => setState(on ? { key, ticked: "all" } : undefined),
    /** With `range`, also the rows between it and the one that was toggled last. */
    toggle(row: number, range: boolean) {
      const [at, before] = [numbers.indexOf(row), range ? numbers.indexOf(last.current ?? row) : -1];
      const span = before < 0 ? [row] : numbers.slice(Math.min(at, before), Math.max(at, before) + 1);
      const next = new Set(ticked);
      for (const each of span) next[ticked.has(row) ? "delete" : "add"](each);
      last.current = row;
      setState({ key, ticked: next });
    },
  };
}
