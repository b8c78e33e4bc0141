import { Logger, runMigrations, type SharedOptions } from "graphile-worker";
import type pg from "pg";
import { logFault } from "../log";
import type { Transaction } from "./database";

const QUEUE_SCHEMA = "runlens_queue";
export const ADVANCE_JOB = "advance";

export function queueOptions(pool: pg.Pool): SharedOptions {
  return {
    pgPool: pool,
    schema: QUEUE_SCHEMA,
    // The embedded database's clients share one session, and so would collide on statement names.
    noPreparedStatements: true,
    logger: new Logger(() => (level, message) => {
      if (level === "error") logFault("working the job queue", message);
    }),
  };
}

export function migrateQueue(pool: pg.Pool): Promise<void> {
  return runMigrations(queueOptions(pool));
}

/** Asks any worker to look at a run. Asking again while the job waits changes nothing. */
export async function wakeRun(db: Transaction, runId: string): Promise<void> {
  await db.$executeRawUnsafe(
    `SELECT 1 FROM ${QUEUE_SCHEMA}.add_job($1, $2::text::json, job_key => $3, job_key_mode => 'preserve_run_at')`,
    ADVANCE_JOB,
    JSON.stringify({ runId }),
    runId,
  );
}

/** A job that a worker has in hand is left to end, which it does at once when its run is gone. */
export async function removeJobsOf(db: Transaction, runIds: string[]): Promise<void> {
  await db.$executeRawUnsafe(`SELECT ${QUEUE_SCHEMA}.remove_job(id) FROM unnest($1::text[]) AS id`, runIds);
}

/** The queue itself would wait four hours before giving a dead worker's jobs to another. */
export async function unlockJobsOf(db: Transaction, queuePools: string[]): Promise<void> {
  await db.$executeRawUnsafe(`SELECT ${QUEUE_SCHEMA}.force_unlock_workers($1::text[])`, queuePools);
}
