import { logFault } from "../log";

const REMINDER_MS = 60_000;

/** For work that is tried again and again: an outage is logged once a minute. */
export function faultStreak(doing: string, fields?: Record<string, unknown>) {
  let loggedAt: number | undefined;
  return {
    failed(error: unknown): void {
      if (loggedAt !== undefined && performance.now() - loggedAt < REMINDER_MS) return;
      loggedAt = performance.now();
      logFault(doing, error, fields);
    },
    /** Tells whether it had been failing. */
    ended(): boolean {
      const wasFailing = loggedAt !== undefined;
      loggedAt = undefined;
      return wasFailing;
    },
  };
}
