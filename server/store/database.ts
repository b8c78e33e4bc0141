import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { inPackage } from "../package-root";
import { SetupError } from "../setup-error";
import { type Prisma, PrismaClient } from "./generated/client";
import { migrate } from "./migrate";
import { migrateQueue } from "./queue";

export type Transaction = Prisma.TransactionClient;

export interface Database {
  kind: "embedded" | "server";
  prisma: PrismaClient;
  pool: pg.Pool;
  close(): Promise<void>;
}

const CONNECTIONS = 16;
const CONNECT_TIMEOUT_MS = 10_000;
// The embedded database runs one transaction at a time, so waiting a while is no sign of a fault.
const TRANSACTION_TIMEOUT_MS = 60_000;

/** Opens a Postgres server's database or an embedded one, and brings its schema up to date. */
export async function openDatabase(location: { url: string } | { folder: string }): Promise<Database> {
  const backend =
    "url" in location
      ? {
          pool: { connectionString: location.url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS },
          close: async () => {},
        }
      : await (await import("./embedded")).openEmbedded(location.folder);
  const pool = new pg.Pool({
    ...backend.pool,
    max: CONNECTIONS,
    // Prisma's adapter takes every timestamp for UTC, whatever offset the server gives it.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  // A broken connection is dropped from the pool, and the query that needed it rejects.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: TRANSACTION_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS },
  });
  const close = async () => {
    await prisma.$disconnect();
    await pool.end();
    await backend.close();
  };

  try {
    await migrate(pool, inPackage("prisma", "migrations"));
    await migrateQueue(pool);
  } catch (error) {
    await close();
    if (error instanceof SetupError || !("url" in location)) throw error;
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new SetupError(
      `Could not use the database at DATABASE_URL: ${cause instanceof Error ? cause.message : cause}.\n` +
        "Check that the server is up and the URL is right, or unset DATABASE_URL to use the embedded database.",
    );
  }
  return { kind: "url" in location ? "server" : "embedded", prisma, pool, close };
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}

export function isForeignKeyViolation(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2003";
}

/** A filter for text that holds these words, in any case. Prisma would pass LIKE's wildcards through. */
export function containing(words: string | undefined) {
  return { contains: words?.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
}
