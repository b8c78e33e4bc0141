import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { migrations as queueMigrations } from "graphile-worker/dist/generated/sql.js";
import type pg from "pg";
import { inPackage } from "../package-root";
import { sha256 } from "../runtime/hash";
import { SetupError } from "../setup-error";
import { QUEUE_SCHEMA } from "./queue";

const FOLDER = inPackage("prisma", "migrations");
// The queue itself would go on with a newer schema, or fail only after our own had been migrated.
const KNOWN_QUEUE_LEVEL = Math.max(...Object.keys(queueMigrations).map((name) => Number.parseInt(name, 10)));

// Any number will do, as long as every RunLens uses the same.
const MIGRATION_LOCK = 7_865_536;

// Prisma Migrate's own table, so that its tools can read the history.
const CREATE_HISTORY = `
  CREATE SCHEMA IF NOT EXISTS runlens;
  CREATE TABLE IF NOT EXISTS runlens._prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

type Session = Pick<pg.ClientBase, "query">;

/** Applies the pending migrations, all or none. */
export function migrate(pool: pg.Pool): Promise<void> {
  return whileMigrating(pool, async (client) => {
    await refuseNewer(client);
    await applyMigrations(client, knownMigrations());
  });
}

/** One transaction. Processes that start together take turns. */
export async function whileMigrating<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } finally {
    // Closing the connection rolls back whatever did not commit.
    client.release(true);
  }
}

export function knownMigrations(): string[] {
  return readdirSync(FOLDER)
    .filter((name) => /^\d/.test(name))
    .sort();
}

export async function appliedMigrations(session: Session): Promise<string[]> {
  if (!(await hasTable(session, "runlens._prisma_migrations"))) return [];
  const { rows } = await session.query<{ name: string }>(
    "SELECT migration_name AS name FROM runlens._prisma_migrations ORDER BY 1",
  );
  return rows.map(({ name }) => name);
}

/** Those of `names` that the database lacks. */
export async function applyMigrations(session: Session, names: string[]): Promise<void> {
  const applied = await appliedMigrations(session);
  if (applied.length === 0) await session.query(CREATE_HISTORY);
  for (const name of names.filter((candidate) => !applied.includes(candidate))) {
    const sql = readFileSync(path.join(FOLDER, name, "migration.sql"), "utf8");
    await session.query(sql);
    await session.query(
      `INSERT INTO runlens._prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), sha256(sql), name],
    );
  }
}

/** Throws if RunLens's own schema or its queue's is ahead of this code. It writes nothing. */
export async function refuseNewer(session: Session): Promise<void> {
  const known = knownMigrations();
  const unknown = (await appliedMigrations(session)).find((name) => !known.includes(name));
  const queueLevel = await queueLevelOf(session);
  if (!unknown && queueLevel <= KNOWN_QUEUE_LEVEL) return;
  const sign = unknown ? `migration ${unknown}` : `migration ${queueLevel} of its job queue`;
  throw new SetupError(
    `This database was upgraded by a newer RunLens (${sign}). Upgrade RunLens to open it, or restore a backup from before the upgrade into an empty database.`,
  );
}

async function queueLevelOf(session: Session): Promise<number> {
  const table = `${QUEUE_SCHEMA}.migrations`;
  if (!(await hasTable(session, table))) return 0;
  return (await session.query<{ id: number | null }>(`SELECT max(id) AS id FROM ${table}`)).rows[0]?.id ?? 0;
}

async function hasTable(session: Session, name: string): Promise<boolean> {
  // Not `to_regclass`, whose cache can miss a table that was made while this waited for the lock.
  const { rowCount } = await session.query(
    "SELECT FROM pg_tables WHERE schemaname || '.' || tablename = $1",
    [name],
  );
  return rowCount === 1;
}
