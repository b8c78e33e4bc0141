import { useEffect, useState } from "react";
import { runPath } from "@/components/api/client";
import type { RunEvent } from "@/server/runtime/events";

export interface Journal {
  events: RunEvent[];
  connection: "connecting" | "live" | "reconnecting" | "ended";
}

const LAST_EVENTS = new Set<RunEvent["type"]>([
  "run.succeeded",
  "run.failed",
  "run.timed_out",
  "run.cancelled",
]);
const BATCH_MS = 50;
const RECONNECT_MS = 1000;

export function useJournal(runId: string, enabled: boolean): Journal {
  const [journal, setJournal] = useState<Journal>({ events: [], connection: "connecting" });
  useEffect(() => (enabled ? follow(runId, setJournal) : undefined), [runId, enabled]);
  return journal;
}

/** Reports the journal as it grows, a batch at a time, until it ends or the returned function is called. */
function follow(runId: string, report: (journal: Journal) => void): () => void {
  const events: RunEvent[] = [];
  let connection: Journal["connection"];
  let source: EventSource;
  let batch: number | undefined;
  let retry: number | undefined;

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
      const event: RunEvent = JSON.parse(message.data);
      events.push(event);
      const ended = LAST_EVENTS.has(event.type);
      if (ended) source.close();
      update(ended ? "ended" : "live");
    };
    // Left to itself, EventSource gives up for good on an error status, such as a restarting server's.
    source.onerror = () => {
      source.close();
      update("reconnecting");
      retry = window.setTimeout(connect, RECONNECT_MS);
    };
  }

  connect();
  return () => {
    source.close();
    clearTimeout(batch);
    clearTimeout(retry);
  };
}
