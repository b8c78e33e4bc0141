import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import type pg from "pg";
import { z } from "zod";
import { SessionSocket, SharedSession } from "./pglite-socket";

const SETTINGS = [
  "fsync=on",
  "wal_sync_method=fsync",
  "max_wal_size=64MB",
  "min_wal_size=32MB",
  "shared_buffers=32MB",
];

const INITIALISE = `
  const { parentPort, workerData } = require("node:worker_threads");
  require(workerData.library).PGlite.create(workerData.draft).then((db) => db.close()).then(() => parentPort.postMessage(0));`;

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
  // In a thread, which takes with it the 300 MB that making a database would leave in use.
  const workerData = { library: createRequire(import.meta.url).resolve("@electric-sql/pglite"), draft };
  const thread = new Worker(INITIALISE, { eval: true, workerData });
  await once(thread, "message").finally(() => thread.terminate());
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
