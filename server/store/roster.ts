// The workers that are alive. Only the database's clock is used, as machines' clocks differ.
import type pg from "pg";

export const HEARTBEAT_MS = 1000;
export const DEAD_AFTER_MS = 5000;
const SESSION_PREFIX = "runlens ";

const LONG_AGO = `now() - interval '${DEAD_AFTER_MS} ms'`;
const DEAD = `"heartbeatAt" <= ${LONG_AGO}`;

/** The `application_name` of a worker's database sessions. */
export function sessionNameOf(workerId: string): string {
  return SESSION_PREFIX + workerId;
}

/** Joins the roster, or stays on it. Resolves with how many workers it lists, and how many of them are dead. */
export async function beat(pool: pg.Pool, workerId: string): Promise<{ alive: number; dead: number }> {
  const { rows } = await pool.query<{ others: number; dead: number }>(
    `WITH beaten AS (
       INSERT INTO runlens."Worker" (id, "heartbeatAt") VALUES ($1, now())
       ON CONFLICT (id) DO UPDATE SET "heartbeatAt" = now())
     SELECT count(*)::int AS others, (count(*) FILTER (WHERE ${DEAD}))::int AS dead FROM runlens."Worker" WHERE id <> $1`,
    [workerId],
  );
  const { others = 0, dead = 0 } = rows[0] ?? {};
  return { alive: 1 + others - dead, dead };
}

/**
 * Frees the runs of the dead, and resolves with those workers' ids. Their sessions are ended first, since one
 * that is only frozen may hold locks. If another still does, this rejects soon and can be tried again.
 */
export async function strikeOffDead(pool: pg.Pool): Promise<string[]> {
  await pool.query(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user AND datname = current_database()
       AND application_name IN (SELECT $1 || id FROM runlens."Worker" WHERE ${DEAD})`,
    [SESSION_PREFIX],
  );
  const { rows } = await pool.query<{ id: string }>(
    `DELETE FROM runlens."Worker" WHERE ${DEAD} RETURNING id`,
  );
  return rows.map(({ id }) => id);
}

export async function countAlive(pool: pg.Pool): Promise<number> {
  const { rowCount } = await pool.query(`SELECT FROM runlens."Worker" WHERE "heartbeatAt" > ${LONG_AGO}`);
  return rowCount ?? 0;
}
