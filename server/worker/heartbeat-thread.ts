// Bundled as dist/heartbeat.js. With a thread and a connection of its own, it beats however busy the worker is.
import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { beat, DEAD_AFTER_MS, HEARTBEAT_MS, strikeOffDead } from "../store/roster";
import { serverPool } from "../store/server-pool";
import type { Orders, Report } from "./heartbeat";

const STDERR = 2;
const BREAK_MS = DEAD_AFTER_MS / 2;
const GRACE_MS = DEAD_AFTER_MS - HEARTBEAT_MS;

const { url, member, hungAfterBeats }: Orders = workerData;
const pool = serverPool(
  { url, workerId: member.id },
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

let lastBeatAt = Number.NEGATIVE_INFINITY;
let judgesFrom = 0;

async function beatAndJudge(): Promise<Report> {
  const { alive, dead, wasListed } = await beat(pool, member);
  const hasRejoined = !wasListed && Number.isFinite(lastBeatAt);
  const now = performance.now();
  // What kept this worker from beating, or from starting, may have kept the others too. They get time to come back.
  if (now - lastBeatAt > BREAK_MS) judgesFrom = now + GRACE_MS;
  lastBeatAt = now;
  return { alive, hasRejoined, struckOff: dead > 0 && now >= judgesFrom ? await strikeOffDead(pool) : [] };
}

/** A message between threads keeps no field of an error but its message. */
function reportOf(error: unknown): Report {
  return { fault: error instanceof Error ? { ...error, message: error.message } : error };
}

while (unanswered < hungAfterBeats) {
  const next = sleep(HEARTBEAT_MS);
  unanswered += 1;
  parentPort?.postMessage(await beatAndJudge().catch(reportOf));
  await next;
}

// Nothing else can: the log, signal handlers and even `process.exit` all need the main thread.
const line = {
  level: "error",
  time: new Date(),
  pid: process.pid,
  msg: "The main thread hangs, so the process is ended",
};
writeSync(STDERR, `${JSON.stringify(line)}\n`);
process.kill(process.pid, "SIGKILL");
