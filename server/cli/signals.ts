/** Resolves on Ctrl-C or SIGTERM. Later ones are passed over, as npm forwards what the terminal also sends. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}

const STOP_TIMEOUT_MS = 10_000;

/** Gives up on a shutdown that hangs, as when the database is down. Nothing committed is lost by that. */
export function exitIfStuck(): void {
  setTimeout(() => process.exit(1), STOP_TIMEOUT_MS).unref();
}
