import { setTimeout as sleep } from "node:timers/promises";
import { Gauge, Registry } from "prom-client";
import { logFault } from "../log";
import { runStatusSchema } from "../runtime/events";
import type { Database } from "../store/database";
import { readFigures } from "./figures";

/** Half of the time that Prometheus gives a scrape by default. */
const PATIENCE_MS = 5000;

/** Without the database it says only that, so that the process's own metrics still get through. */
export async function installationMetrics(db: Database): Promise<string> {
  const figures = await Promise.race([
    readFigures(db).catch((error: unknown) => logFault("reading the installation's metrics", error)),
    sleep(PATIENCE_MS, undefined, { ref: false }),
  ]);
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `runlens_${name}`, help, labelNames, registers: [registry] });

  gauge("database_up", "Whether the database gave the installation's figures in time.").set(figures ? 1 : 0);
  if (!figures) return registry.metrics();

  const runs = gauge("runs", "Stored runs, child runs and questions included.", "status");
  for (const status of runStatusSchema.options) runs.set({ status }, figures.runs.get(status) ?? 0);
  gauge("queue_depth", "Queued runs that wait for nothing but a worker.").set(figures.queued);
  gauge("queue_oldest_seconds", "How long the oldest of those has been queued.").set(
    figures.oldestQueuedSeconds,
  );
  gauge("workers", "Workers with a recent heartbeat.").set(figures.workers.length);
  gauge("database_bytes", "The size of RunLens's tables and indexes.").set(figures.bytes);
  return registry.metrics();
}
