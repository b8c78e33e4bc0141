import { useEffect, useReducer, useState } from "react";
import { flushSync } from "react-dom";
import { rootSpan } from "@/components/inspector/build-timeline";
import { Journal } from "./journal";

/** The journal changes in place, so what is worked out from it must depend on `version`. */
export interface LiveJournal {
  journal: Journal;
  version: number;
}

/** Follows one run for as long as the component lives. `lastSeq` is how far the run is known to have got. */
export function useJournal(runId: string, lastSeq: number): LiveJournal {
  const [version, changed] = useReducer((count: number) => count + 1, 0);
  const [journal] = useState(() => new Journal(rootSpan(runId), oncePerFrame(changed)));
  useEffect(() => {
    journal.start();
    return () => journal.stop();
  }, [journal]);
  useEffect(() => journal.reach(lastSeq), [journal, lastSeq]);
  return { journal, version };
}

/** Batches that come faster than the page can draw are drawn together, so that it never falls behind. */
function oncePerFrame(draw: () => void): () => void {
  let isAsked = false;
  return () => {
    if (isAsked) return;
    isAsked = true;
    requestAnimationFrame(() => {
      isAsked = false;
      flushSync(draw);
    });
  };
}
