import { useEffect, useRef, useState } from "react";
import { runPath } from "@/components/api/client";
import { isFinished, type RunEvent, statusAfter } from "@/server/runtime/events";

export interface Journal {
  events: RunEvent[];
  connection: "connecting" | "live" | "reconnecting" | "ended";
}

const BATCH_MS = 50;
const RECONNECT_MS = 1000;

/** Starts once the run's `lastSeq` is known, and again if that passes the journal's end, as after a resume. */
export function useJournal(runId: string, lastSeq: number | undefined): Journal {
  const [journal, setJournal] = useState<Journal>({ events: [], connection: "connecting" });
  const follower = useRef<ReturnType<typeof follow>>(null);
  useEffect(() => {
    follower.current = follow(runId, setJournal);
    return follower.current.stop;
  }, [runId]);
  useEffect(() => {
    if (lastSeq !== undefined) follower.current?.reach(lastSeq);
  }, [lastSeq]);
  return journal;
}

/** Reports the journal as it grows, a batch at a time. */
function follow(runId: string, report: (journal: Journal) => void) {
  const events: RunEvent[] = [];
  let known = 0;
  let connection: Journal["connection"];
  /** Unset while there is nothing to follow. */
  let source: EventSource | undefined;
  let batch: number | undefined;
  let retry: number | undefined;

  /** An ending that the run is known to have gone past is not the end. */
  function hasEnded(): boolean {
    const last = events.at(-1);
    const status = last && statusAfter(last);
    return status !== undefined && isFinished(status) && events.length >= known;
  }

  function update(next: Journal["connection"]) {
    connection = next;
    batch ??= window.setTimeout(() => {
      batch = undefined;
      report({ events: [...events], connection });
    }, BATCH_MS);
  }

  function connect() {
    source = new EventSource(`${runPath(runId, "events")}?after=${events.length}`);
    source.onopen = () => update("live");
    source.onmessage = (message) => {
      events.push(JSON.parse(message.data));
      if (!hasEnded()) return update("live");
      source?.close();
      source = undefined;
      update("ended");
    };
    // Left to itself, EventSource gives up for good on an error status, such as a restarting server's.
    source.onerror = () => {
      source?.close();
      update("reconnecting");
      retry = window.setTimeout(connect, RECONNECT_MS);
    };
  }

  return {
    reach(lastSeq: number) {
      known = lastSeq;
      if (!source && !hasEnded()) connect();
    },
    stop() {
      source?.close();
      clearTimeout(batch);
      clearTimeout(retry);
    },
  };
}
