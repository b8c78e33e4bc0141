import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type pg from "pg";
import { sha256 } from "../runtime/hash";
import { SetupError } from "../setup-error";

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

/** Applies the folder's pending migrations, all or none. Processes that start together take turns. */
export async function migrate(pool: pg.Pool, folder: string): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}); ${CREATE_HISTORY}`);
    const history = await client.query<{ name: string }>(
      "SELECT migration_name AS name FROM runlens._prisma_migrations",
    );
    const applied = history.rows.map(({ name }) => name);
    const known = readdirSync(folder)
      .filter((name) => /^\d/.test(name))
      .sort();

    const unknown = applied.find((name) => !known.includes(name));
    if (unknown) {
      throw new SetupError(
        `This database was upgraded by a newer RunLens (migration ${unknown}). Upgrade RunLens to open it.`,
      );
    }
    for (const name of known.filter((candidate) => !applied.includes(candidate))) {
      const sql = readFileSync(path.join(folder, name, "migration.sql"), "utf8");
      await client.query(sql);
      await client.query(
        `INSERT INTO runlens._prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), sha256(sql), name],
      );
    }
    await client.query("COMMIT");
  } finally {
    // Closing the connection rolls back whatever did not commit.
    client.release(true);
  }
}
