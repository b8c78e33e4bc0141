// Making an embedded database takes seconds of CPU, so the tests make one and copy it. Migrations still run on each copy.
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { openEmbedded } from "../../server/store/embedded";

/** For the global set-up. Returns what removes it. */
export async function makeBlankDatabase(): Promise<() => void> {
  const folder = mkdtempSync(path.join(tmpdir(), "runlens-blank-"));
  process.env.TEST_BLANK_DATABASE = path.join(folder, "database");
  await (await openEmbedded(process.env.TEST_BLANK_DATABASE)).close();
  return () => rmSync(folder, { recursive: true, force: true });
}

export function copyBlankDatabase(home: string): void {
  const target = path.join(home, "database");
  if (!existsSync(target)) cpSync(process.env.TEST_BLANK_DATABASE, target, { recursive: true });
}
