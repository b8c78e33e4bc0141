import pg from "pg";
import type { DataFolder } from "../data-folder";
import { SetupError } from "../setup-error";
import { damaged, readEntries, readHeader } from "../store/backup/format";
import { loadBackup, NotEmpty } from "../store/backup/load";
import { saveBackup } from "../store/backup/save";
import { type Location, openDatabaseAsItIs } from "../store/database";
import { serverRefusal } from "../store/server-refusal";
import { belongsInFolder, readFolderFiles, writeFolderFile } from "./folder-files";

/** It migrates nothing, so a backup that is made before an upgrade suits the older RunLens too. */
export async function backUp(location: Location, folder: DataFolder, file: string, signal?: AbortSignal) {
  const db = await openDatabaseAsItIs(location);
  return saveBackup(db.pool, file, { more: readFolderFiles(folder.root), signal }).finally(db.close);
}

/** The whole file is checked before the database is opened, since opening an embedded one makes it. */
export async function restore(location: Location, folder: DataFolder, file: string) {
  const header = await readHeader(file);
  const files = [];
  for await (const entry of readEntries(file)) if ("file" in entry) files.push(entry);
  if (!files.every(belongsInFolder))
    throw damaged(file, "it has a file that is neither a skill nor the configuration");

  const db = await openDatabaseAsItIs(location);
  const counts = await loadBackup(db.pool, file)
    .catch((error: unknown) => Promise.reject(withAdvice(error, location)))
    .finally(db.close);
  const written: string[] = [];
  const leftAlone: string[] = [];
  for (const entry of files) (writeFolderFile(folder.root, entry) ? written : leftAlone).push(entry.file);
  return { header, counts, written, leftAlone };
}

const NOT_PERMITTED = "42501";

function withAdvice(error: unknown, location: Location): unknown {
  if (error instanceof pg.DatabaseError && error.code === NOT_PERMITTED) return serverRefusal(error);
  if (!(error instanceof NotEmpty)) return error;
  const advice =
    "url" in location
      ? "Make a new one with CREATE DATABASE, and name that in DATABASE_URL."
      : "Restore with RUNLENS_HOME set to a new folder.";
  return new SetupError(`${error.message} ${advice}`);
}
