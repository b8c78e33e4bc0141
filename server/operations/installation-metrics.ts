import { Gauge, Registry } from "prom-client";
import { runStatusSchema } from "../runtime/events";
import type { Database } from "../store/database";
import { readFigures } from "./figures";

export async function installationMetrics(db: Database): Promise<string> {
  const figures = await readFigures(db);
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `runlens_${name}`, help, labelNames, registers: [registry] });

  const runs = gauge("runs", "Stored runs, child runs and questions included.", "status");
  for (const status of runStatusSchema.options) runs.set({ status }, figures.runs.get(status) ?? 0);
  gauge("queue_depth", "Queued runs that wait for nothing but a worker.").set(figures.queued);
  gauge("queue_oldest_seconds", "How long the oldest of those has been queued.").set(
    figures.oldestQueuedSeconds,
  );
  gauge("workers", "Workers with a recent heartbeat.").set(figures.workers);
  gauge("database_bytes", "The size of RunLens's tables and indexes.").set(figures.bytes);
  return registry.metrics();
}
