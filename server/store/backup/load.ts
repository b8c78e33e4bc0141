import pg from "pg";
import { SetupError } from "../../setup-error";
import { applyMigrations, knownMigrations, whileMigrating } from "../migrate";
import { foreignKeysOf, inSchema, PORTABLE_SETTINGS, type Table, tablesOf } from "./catalog";
import { damaged, readEntries, readHeader } from "./format";
import type { Counts } from "./save";

/** A first start makes one of each, for the owner. */
const MADE_AT_START = new Set(["User", "Project", "Member"]);

export class NotEmpty extends SetupError {}

/** Fills an empty database in one transaction: the schema as the backup knew it, its rows, then the later migrations. */
export async function loadBackup(pool: pg.Pool, file: string): Promise<Counts> {
  const { migrations } = await readHeader(file);
  const refuseBadRows = (error: unknown): never => {
    const isOfData = error instanceof pg.DatabaseError && /^2[23]/.test(error.code ?? "");
    throw isOfData ? damaged(file, `its rows do not fit this database (${error.message})`) : error;
  };
  return whileMigrating(pool, async (client) => {
    await client.query(PORTABLE_SETTINGS);
    await clearUnused(client);
    await applyMigrations(client, migrations);
    // Rows may then come in any order. Adding the keys again checks them all, and needs no superuser.
    const keys = await foreignKeysOf(client);
    for (const { drop } of keys) await client.query(drop);
    const counts = await loadEntries(client, file).catch(refuseBadRows);
    for (const { add } of keys) await client.query(add).catch(refuseBadRows);
    await applyMigrations(client, knownMigrations());
    // Their runs are then nobody's, and the first worker to look takes them.
    await client.query(`DELETE FROM runlens."Worker"`);
    await client.query(`ANALYZE ${(await tablesOf(client)).map(({ sql }) => sql).join(", ")}`);
    return counts;
  });
}

/** Removes the schema that a start has made, provided that nobody has used it or is about to. */
async function clearUnused(client: pg.ClientBase): Promise<void> {
  const tables = await tablesOf(client);
  if (tables.length === 0) return;
  // Also before the lock, which would hold up an installation that was named by mistake.
  await refuseUsed(client, tables);
  await client.query(`LOCK ${tables.map(({ sql }) => sql).join(", ")}`);
  await refuseUsed(client, tables);
  await client.query("DROP SCHEMA runlens CASCADE");
}

async function refuseUsed(client: pg.ClientBase, tables: Table[]): Promise<void> {
  const finds = async (query: string) => Boolean((await client.query(`${query} LIMIT 1`)).rowCount);
  for (const { name, sql } of tables) {
    if (name !== "Worker" && (await finds(`SELECT FROM ${sql} OFFSET ${MADE_AT_START.has(name) ? 1 : 0}`)))
      throw new NotEmpty("This database already holds RunLens data, so nothing was changed.");
  }
  if (await finds(`SELECT FROM runlens."Worker" WHERE "heartbeatAt" > now() - interval '10 seconds'`))
    throw new SetupError(
      "RunLens is running on this database, or was a moment ago. Stop every server and worker, then restore.",
    );
}

async function loadEntries(client: pg.ClientBase, file: string): Promise<Counts> {
  const unfilled = new Map((await tablesOf(client)).map((table) => [table.name, table]));
  const counts: Counts = {};
  let table: Table | undefined;
  for await (const entry of readEntries(file)) {
    if ("table" in entry) {
      table = unfilled.get(entry.table);
      if (!table || table.columns.map(({ name }) => name).join() !== entry.columns.join())
        throw damaged(
          file,
          `its table ${JSON.stringify(entry.table)} is not as RunLens's migrations make it`,
        );
      unfilled.delete(entry.table);
      // A migration may have put rows there, and the backup has those as they became.
      await client.query(`DELETE FROM ${table.sql}`);
    } else if ("rows" in entry) {
      if (!table) throw damaged(file, "it has rows of no table");
      await insert(client, table, entry.rows);
      counts[table.name] = (counts[table.name] ?? 0) + entry.rows.length;
    } else if ("sequence" in entry) {
      await client.query("SELECT setval($1, $2)", [inSchema(entry.sequence), entry.value]);
    }
  }
  if (unfilled.size > 0) throw damaged(file, `it lacks the tables ${[...unfilled.keys()].join(", ")}`);
  return counts;
}

async function insert(
  client: pg.ClientBase,
  { sql, columns }: Table,
  rows: (string | null)[][],
): Promise<void> {
  const names = columns.map(({ name }) => pg.escapeIdentifier(name));
  const tuples = rows.map(
    (_row, at) => `(${columns.map(({ type }, place) => `$${at * columns.length + place + 1}::${type}`)})`,
  );
  await client.query(`INSERT INTO ${sql} (${names}) OVERRIDING SYSTEM VALUE VALUES ${tuples}`, rows.flat());
}
