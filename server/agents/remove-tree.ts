import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import { promisify } from "node:util";

const run = promisify(execFile);

/** Removes a folder that a confined program has written to. No link in it is followed. */
export async function removeTree(folder: string): Promise<void> {
  try {
    await fs.rm(folder, { recursive: true, force: true });
  } catch {
    // Node gives up on folders that are read-only, as Go's module cache is, or nested very deep.
    await run("chmod", ["-R", "u+rwx", folder]).catch(() => {});
    await run("rm", ["-rf", folder]);
  }
}
