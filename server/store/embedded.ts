import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import type pg from "pg";
import { z } from "zod";
import { SessionSocket, SharedSession } from "./pglite-socket";

const SETTINGS = ["fsync=on", "wal_sync_method=fsync", "max_wal_size=64MB", "min_wal_size=32MB"];

// An internal of the pinned PGlite. If it moves, start-up fails rather than losing durability unseen.
const fileSystemSchema = z.object({
  NODEFS: z.object({ stream_ops: z.custom<{ fsync?: (stream: { nfd?: number }) => number }>(Boolean) }),
});

/** Postgres in this process. The caller must hold the data folder's lock: PGlite takes none of its own. */
export async function openEmbedded(folder: string): Promise<{ pool: pg.PoolConfig; close(): Promise<void> }> {
  if (!fs.existsSync(folder)) await initialise(folder);
  const db = await start(folder);
  const session = new SharedSession(db);
  return {
    pool: { user: "postgres", database: "postgres", ssl: false, stream: () => new SessionSocket(session) },
    close: () => db.close(),
  };
}

/** Under another name, so that a first start which is interrupted leaves no half-made database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await start(draft)).close();
  fs.renameSync(draft, folder);
}

/** PGlite turns fsync off (`-F`) and does not implement it; both are put right here. */
async function start(dataDir: string): Promise<PGlite> {
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
    ...SETTINGS.flatMap((setting) => ["-c", setting]),
  ];
  const db = await PGlite.create({ dataDir, startParams });
  fileSystemSchema.parse(db.Module).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return db;
}
