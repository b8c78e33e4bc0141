import { setTimeout as sleep } from "node:timers/promises";
import { logFault } from "../log";

/** Runs `work` after each pause until the signal aborts. A failure is logged, and does not stop it. */
export async function repeat(
  { doing, everyMs, until }: { doing: string; everyMs: number; until: AbortSignal },
  work: () => Promise<void>,
): Promise<void> {
  while (await sleep(everyMs, true, { signal: until }).catch(() => false)) {
    await work().catch((error: unknown) => logFault(doing, error));
  }
}
