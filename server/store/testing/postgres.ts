import { randomUUID } from "node:crypto";
import pg from "pg";

// The global set-up fills this in, unless it could not start a server.
const serverUrl = process.env.TEST_DATABASE_URL;

/** For `describe.skipIf(!hasPostgres)`. Always true in CI. */
export const hasPostgres = Boolean(serverUrl);

/** A new, empty database on the tests' Postgres server. Dropping it ends any connection still open. */
export async function createPostgresDatabase(): Promise<{ url: string; drop(): Promise<void> }> {
  if (!serverUrl) throw new Error("No Postgres server is set up. Guard this test with `hasPostgres`.");
  const name = `runlens_test_${randomUUID().replaceAll("-", "")}`;
  await execute(`CREATE DATABASE ${name}`);
  // Not UTC, as many servers are not.
  await execute(`ALTER DATABASE ${name} SET TimeZone = 'America/New_York'`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => execute(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}

async function execute(statement: string): Promise<void> {
  const client = new pg.Client({ connectionString: serverUrl });
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}
