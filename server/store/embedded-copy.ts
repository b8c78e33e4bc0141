import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { copyFile, mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import type pg from "pg";

/** Some file systems keep a file's time only to the second or two. */
const CLOCK_GRAIN_MS = 2000;
export const COPY_INFIX = ".copy-";
// Far longer than a backup reads one.
const ABANDONED_AFTER_MS = 6 * 60 * 60_000;

/**
 * Copies the open embedded database to a folder beside it, for a backup to read at leisure: a snapshot
 * would hold its one session throughout. This holds it only to copy again what changed during the first copy.
 * The result is what a crash at that moment would have left.
 */
export async function copyEmbedded(pool: pg.Pool, folder: string): Promise<string> {
  const copy = `${folder}${COPY_INFIX}${randomUUID().slice(0, 8)}`;
  try {
    await pool.query("CHECKPOINT");
    const began = Date.now();
    // A file may vanish under the first pass. The second puts that right, and meets any lasting fault again.
    const firstIsWhole = await mirror(folder, copy, 0).then(
      () => true,
      () => false,
    );
    const client = await pool.connect();
    try {
      await client.query("BEGIN");
      await mirror(folder, copy, firstIsWhole ? began - CLOCK_GRAIN_MS : 0);
    } finally {
      client.release(true);
    }
    return copy;
  } catch (error) {
    await rm(copy, { recursive: true, force: true });
    throw error;
  }
}

/** Those that a killed backup left, which would keep text that has since been deleted. */
export async function removeAbandonedCopies(folder: string): Promise<void> {
  const home = path.dirname(folder);
  for (const copy of (await readdir(home)).map((name) => path.join(home, name))) {
    if (copy.startsWith(folder + COPY_INFIX) && Date.now() - (await stat(copy)).mtimeMs > ABANDONED_AFTER_MS)
      await rm(copy, { recursive: true, force: true });
  }
}

/** Makes `to` like `from`, passing over the files that it has and that have not changed since `sinceMs`. */
async function mirror(from: string, to: string, sinceMs: number): Promise<void> {
  await mkdir(to, { recursive: true, mode: 0o700 });
  const [wanted, present] = [new Set(await readdir(from)), new Set(await readdir(to))];
  for (const name of present) if (!wanted.has(name)) await rm(path.join(to, name), { recursive: true });
  const copies = [...wanted].map(async (name) => {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    const found = await stat(source);
    if (found.isDirectory()) await mirror(source, target, sinceMs);
    else if (!present.has(name) || found.ctimeMs >= sinceMs)
      await copyFile(source, target, constants.COPYFILE_FICLONE);
  });
  // All must have ended before a failure is acted on.
  await Promise.allSettled(copies);
  await Promise.all(copies);
}
