import { useEffect, useState } from "react";
import { request, runPath } from "@/components/api/client";
import type { Journal } from "@/components/runs/journal";
import type { EventMatches } from "@/server/workbench/shapes/outline";
import type { Found } from "./timeline/rows";

const LOOK_AGAIN_MS = 500;

export interface Search {
  text: string;
  /** By run. */
  found: Map<string, Found>;
  /** Whether it has been through the whole run once. */
  done: boolean;
  error?: string;
}

const NOTHING_YET = new Map<string, Found>();

/** Has the server search the whole events of a run and its children, and then those that come later. */
export function useSearch(journal: Journal, text: string): Search {
  const [search, setSearch] = useState<Search>();
  useEffect(() => {
    if (!text) return;
    const stop = new AbortController();
    void keepSearching(journal, text, stop.signal, setSearch);
    return () => stop.abort();
  }, [journal, text]);
  return search?.text === text ? search : { text, found: NOTHING_YET, done: !text };
}

async function keepSearching(
  journal: Journal,
  text: string,
  signal: AbortSignal,
  report: (search: Search) => void,
) {
  const found = new Map<string, Found & { upTo: number }>();
  let done = false;

  async function catchUp({ root: { runId }, lastSeq }: Journal) {
    const inRun = found.get(runId) ?? { seqs: new Set(), calls: new Set(), upTo: 0 };
    found.set(runId, inRun);
    while (inRun.upTo < lastSeq) {
      const query = new URLSearchParams({ text, after: String(inRun.upTo) });
      const response = await request(`${runPath(runId, "events", "search")}?${query}`, { signal });
      const { seqs, calls, upTo }: EventMatches = await response.json();
      for (const seq of seqs) inRun.seqs.add(seq);
      for (const key of calls) inRun.calls.add(key);
      inRun.upTo = upTo;
      report({ text, found: new Map(found), done });
    }
  }

  while (!signal.aborted) {
    try {
      for (const member of journal.family()) await catchUp(member);
      if (!done) report({ text, found: new Map(found), done: true });
      done = true;
    } catch (error) {
      done = false;
      if (!signal.aborted && error instanceof Error) report({ text, found, done, error: error.message });
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}
