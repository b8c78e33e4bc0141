import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import { version } from "@/package.json";
import { SetupError } from "../../setup-error";
import { appliedMigrations } from "../migrate";
import { PORTABLE_SETTINGS, sequencesOf, type Table, tablesOf } from "./catalog";
import { type Entry, FORMAT, type Header } from "./format";

const ROWS_PER_LINE = 200;
/** A row with bytes holds up to a megabyte of them. */
const ROWS_WITH_BYTES_PER_LINE = 2;

/** Rows by table. */
export type Counts = Record<string, number>;

/** Writes one snapshot of the database, and these further entries. `file` appears only once it is whole and on disk. */
export async function saveBackup(
  pool: pg.Pool,
  file: string,
  { more = [], signal }: { more?: Iterable<Entry>; signal?: AbortSignal } = {},
): Promise<Counts> {
  const counts: Counts = {};
  async function* lines() {
    for await (const entry of snapshot(pool, counts)) yield `${JSON.stringify(entry)}\n`;
    for (const entry of more) yield `${JSON.stringify(entry)}\n`;
    yield `${JSON.stringify({ end: true })}\n`;
  }
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await pipeline(
      Readable.from(lines(), { objectMode: false }),
      createGzip({ level: 3, chunkSize: 2 ** 18 }),
      createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }),
      { signal },
    );
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  // Windows cannot open a folder.
  if (process.platform !== "win32") {
    const folder = await open(path.dirname(file));
    await folder.sync().finally(() => folder.close());
  }
  return counts;
}

async function* snapshot(pool: pg.Pool, counts: Counts): AsyncGenerator<Header | Entry> {
  const client = await pool.connect();
  try {
    const toLock = (await tablesOf(client)).map(({ sql }) => sql);
    if (toLock.length === 0) throw new SetupError("This database holds no RunLens data to back up.");
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${PORTABLE_SETTINGS}`);
    // Before the first query, which takes the snapshot: a table that a migration rewrote after it would look empty.
    await client.query(`LOCK ${toLock.join(", ")} IN ACCESS SHARE MODE`);
    const [migrations, tables] = [await appliedMigrations(client), await tablesOf(client)];
    yield { runlensBackup: FORMAT, version, createdAt: new Date().toISOString(), migrations };
    for (const table of tables) {
      yield { table: table.name, columns: table.columns.map(({ name }) => name) };
      for await (const rows of pagesOf(client, table)) {
        counts[table.name] = (counts[table.name] ?? 0) + rows.length;
        yield { rows };
      }
    }
    // Sequences have no snapshot. Read last, each is past every row that was saved.
    yield* await sequencesOf(client);
  } finally {
    client.release(true);
  }
}

async function* pagesOf(client: pg.ClientBase, { sql, columns }: Table) {
  const values = columns.map(({ name }) => `${pg.escapeIdentifier(name)}::text`);
  const size = columns.some(({ type }) => type === "bytea") ? ROWS_WITH_BYTES_PER_LINE : ROWS_PER_LINE;
  await client.query(`DECLARE page NO SCROLL CURSOR FOR SELECT ${values.join(", ")} FROM ${sql}`);
  for (;;) {
    const { rows } = await client.query<(string | null)[]>({
      text: `FETCH ${size} FROM page`,
      rowMode: "array",
    });
    if (rows.length === 0) break;
    yield rows;
  }
  await client.query("CLOSE page");
}
