import { FairLine } from "../fair-line";
import { MAX_CRASHES } from "../runtime/limits";

/** How many fewer go at a time after each further crash. */
const NARROWING = 10;

/**
 * A run that kills its worker takes the others down with it. So runs that workers have died on go in ever
 * smaller groups until they get something done, and on the last try alone: only the guilty one is failed.
 */
export class Quarantine {
  private readonly lines = Array.from(
    { length: MAX_CRASHES - 2 },
    (_, triesLeft) => new FairLine(() => NARROWING ** triesLeft),
  );

  /** `crashes` are those before the claim, which may count one more. Resolves with the function that frees the place. */
  enter(projectId: string, crashes: number, signal: AbortSignal): Promise<() => void> | undefined {
    const line = this.lines[Math.max(0, this.lines.length - crashes)];
    return line?.enter({ projectId, waiting: 0 }, signal);
  }
}
