import { randomUUID } from "node:crypto";
import pg from "pg";

/** For `describe.skipIf(!hasPostgres)`. The global set-up starts a server, so always true in CI. */
export const hasPostgres = Boolean(process.env.TEST_DATABASE_URL);

/** A new database on the tests' Postgres server, empty or a copy. Dropping it ends any connection still open. */
export async function createPostgresDatabase(template = "template1") {
  // Not read as this loads, since the global set-up uses it too.
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error("No Postgres server is set up. Guard this test with `hasPostgres`.");
  const name = `runlens_test_${randomUUID().replaceAll("-", "")}`;
  await execute(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  // Not UTC, as many servers are not.
  await execute(`ALTER DATABASE ${name} SET TimeZone = 'America/New_York'`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { name, url: url.href, drop: () => execute(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}

/** With RunLens's tables, copied from the one that the global set-up has migrated. */
export const createMigratedDatabase = () => createPostgresDatabase(process.env.TEST_MIGRATED_DATABASE);

async function execute(statement: string): Promise<void> {
  const client = new pg.Client({ connectionString: process.env.TEST_DATABASE_URL });
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}
