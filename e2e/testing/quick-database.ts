import { createMigratedDatabase, hasPostgres } from "@/server/store/testing/postgres";
import { atCleanUp } from "./server";

/**
 * The variables for a test that holds on either database. The tests' Postgres server, if there is one,
 * saves each process the seconds of CPU that the embedded database takes to start.
 */
export async function quickDatabase(): Promise<Record<string, string>> {
  if (!hasPostgres) return {};
  const { url, drop } = await createMigratedDatabase();
  atCleanUp(drop);
  return { DATABASE_URL: url };
}
