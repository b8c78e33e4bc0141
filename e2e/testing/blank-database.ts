// Making an embedded database takes seconds of CPU, so the global set-up makes and migrates one to copy.
import { cpSync, existsSync } from "node:fs";
import path from "node:path";

/** Gives this data folder an embedded database if it has none, and returns where that is. */
export function blankDatabaseIn(home: string): string {
  const folder = path.join(home, "database");
  if (!existsSync(folder)) cpSync(process.env.TEST_BLANK_DATABASE, folder, { recursive: true });
  return folder;
}
