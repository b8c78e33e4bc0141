const QUIET_MS = 30_000;
const repeatsOf = new Map<string, number>();

/** Writes at once the first time. While the key keeps coming, it writes only how often it came in each quiet spell. */
export function sparingly(key: string, write: (repeats?: number) => void): void {
  const counted = repeatsOf.get(key);
  repeatsOf.set(key, counted === undefined ? 0 : counted + 1);
  if (counted !== undefined) return;
  write();
  const timer = setInterval(() => {
    const repeats = repeatsOf.get(key);
    if (repeats) {
      repeatsOf.set(key, 0);
      write(repeats);
    } else {
      repeatsOf.delete(key);
      clearInterval(timer);
    }
  }, QUIET_MS).unref();
}
