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

export interface Member {
  id: string;
  name: string;
  /** Null if it takes no runs from the queue. */
  abilities: string[] | null;
}

/** Joins the roster, or stays on it. Resolves with how many workers it lists, and whether this one was among them. */
export async function beat(
  pool: pg.Pool,
  { id, name = "", abilities = null }: Partial<Member> & { id: string },
) {
  const { rows } = await pool.query<{ others: number; dead: number; own: number }>(
    `WITH beaten AS (
       INSERT INTO runlens."Worker" (id, name, abilities, "heartbeatAt") VALUES ($1, $2, $3, now())
       ON CONFLICT (id) DO UPDATE SET "heartbeatAt" = now())
     SELECT (count(*) FILTER (WHERE id <> $1))::int AS others, (count(*) FILTER (WHERE id = $1))::int AS own,
       (count(*) FILTER (WHERE id <> $1 AND ${DEAD}))::int AS dead FROM runlens."Worker"`,
    [id, name, abilities && JSON.stringify(abilities)],
  );
  const { others = 0, dead = 0, own = 0 } = rows[0] ?? {};
  return { alive: 1 + others - dead, dead, wasListed: own > 0 };
}

/**
 * Frees the runs of the dead, and resolves with who they were. Their sessions are ended first, since one
 * that is only frozen may hold locks. If another still does, this rejects soon and can be tried again.
 */
export async function strikeOffDead(pool: pg.Pool): Promise<Pick<Member, "id" | "name">[]> {
  await pool.query(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user AND datname = current_database()
       AND application_name IN (SELECT $1 || id FROM runlens."Worker" WHERE ${DEAD})`,
    [SESSION_PREFIX],
  );
  return (await pool.query(`DELETE FROM runlens."Worker" WHERE ${DEAD} RETURNING id, name`)).rows;
}

export async function liveWorkers(pool: pg.Pool): Promise<Member[]> {
  return (
    await pool.query(`SELECT id, name, abilities FROM runlens."Worker" WHERE NOT ${DEAD} ORDER BY name`)
  ).rows;
}
