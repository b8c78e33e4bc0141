import { log, logFault } from "../log";

const REMINDER_MS = 60_000;

/** For work that is tried again and again: an outage is logged once a minute, and so is its end. */
export function faultStreak(doing: string) {
  let loggedAt: number | undefined;
  return {
    failed(error: unknown): void {
      if (loggedAt !== undefined && performance.now() - loggedAt < REMINDER_MS) return;
      loggedAt = performance.now();
      logFault(doing, error);
    },
    ended(): void {
      if (loggedAt !== undefined) log.info(`No longer failing while ${doing}`);
      loggedAt = undefined;
    },
  };
}
