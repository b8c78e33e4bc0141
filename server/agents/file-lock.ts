// Locks of the operating system's, which hold within a process and between them, and go with a process that dies.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";

const RETRY_MS = 25;

/** Returns what releases it, or undefined if it is taken. The file is there only while it is held. */
export function lockIfFree(name: string): (() => void) | undefined {
  fs.mkdirSync(path.dirname(name), { recursive: true, mode: 0o700 });
  const file = fs.openSync(name, "a", 0o600);
  // Its last holder may have removed the file since it was opened.
  if (!tryLock(file) || fs.fstatSync(file).nlink === 0) return void fs.closeSync(file);
  return () => {
    fs.rmSync(name, { force: true });
    fs.closeSync(file);
  };
}

export async function withLock<Result>(
  name: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    signal?.throwIfAborted();
    const release = lockIfFree(name);
    if (release) return work().finally(release);
    await sleep(RETRY_MS);
  }
}
