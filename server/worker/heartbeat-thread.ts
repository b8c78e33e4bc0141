// Bundled as dist/heartbeat.js. With a thread and a connection of its own, it beats however busy the worker is.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { beat, DEAD_AFTER_MS, HEARTBEAT_MS, strikeOffDead } from "../store/roster";
import { serverPool } from "../store/server-pool";
import type { Report } from "./heartbeat";

// A main thread that has not answered for so long is hung, and its runs are better off elsewhere.
const MOST_UNANSWERED = 60;
const BREAK_MS = DEAD_AFTER_MS / 2;

const { url, workerId }: { url: string; workerId: string } = workerData;
const pool = serverPool(
  { url, workerId },
  {
    connections: 1,
    // A connection that has gone silent is replaced before anyone misses this worker.
    silenceMs: 2 * HEARTBEAT_MS,
    // A beat waits for neither the disk nor a lock.
    settings: { synchronous_commit: "off", lock_timeout: `${HEARTBEAT_MS / 2}` },
  },
);

let unanswered = 0;
parentPort?.on("message", () => {
  unanswered = 0;
});

let lastBeatAt: number | undefined;
let judgesFrom = 0;

async function beatAndJudge(): Promise<Report> {
  const { alive, dead } = await beat(pool, workerId);
  const now = performance.now();
  // What kept this worker from beating may have kept the others too, so they get time to come back.
  if (now - (lastBeatAt ?? now) > BREAK_MS) judgesFrom = now + DEAD_AFTER_MS - BREAK_MS;
  lastBeatAt = now;
  return { alive, struckOff: dead > 0 && now >= judgesFrom ? await strikeOffDead(pool) : [] };
}

for (;;) {
  const next = sleep(HEARTBEAT_MS);
  if (unanswered < MOST_UNANSWERED) {
    unanswered += 1;
    parentPort?.postMessage(await beatAndJudge().catch((fault: unknown): Report => ({ fault })));
  }
  await next;
}
