/** Whom a place is wanted for: one run, which counts what it has standing in lines. */
export interface Party {
  readonly projectId: string;
  waiting: number;
}

interface Project {
  served: number;
  lastTurn: number;
  waiters: Set<() => void>;
}

/**
 * Lets so many through at a time. A place that comes free goes to the waiting project that has the fewest,
 * so one project's backlog delays another by a single piece of work. Within a project it is first come.
 */
export class FairLine {
  private readonly projects = new Map<string, Project>();
  private served = 0;
  private turns = 0;

  constructor(private readonly places: () => number) {}

  /**
   * Resolves with the function that gives the place up, which may be called again. Rejects on an abort.
   * `onWait` is called if no place is free, and what it returns when the wait is over.
   */
  async enter(party: Party, signal: AbortSignal, onWait?: () => () => void): Promise<() => void> {
    signal.throwIfAborted();
    const { projectId } = party;
    const project = this.projects.get(projectId) ?? { served: 0, lastTurn: 0, waiters: new Set() };
    this.projects.set(projectId, project);
    party.waiting += 1;
    await new Promise<void>((resolve, reject) => {
      let afterWait: (() => void) | undefined;
      const end = (settle: () => void) => {
        party.waiting -= 1;
        project.waiters.delete(admit);
        signal.removeEventListener("abort", giveUp);
        settle();
        afterWait?.();
      };
      const admit = () => end(resolve);
      const giveUp = () => {
        end(() => reject(signal.reason));
        this.advance();
      };
      project.waiters.add(admit);
      this.advance();
      if (!project.waiters.has(admit)) return;
      signal.addEventListener("abort", giveUp);
      afterWait = onWait?.();
    });

    let hasLeft = false;
    return () => {
      if (hasLeft) return;
      hasLeft = true;
      project.served -= 1;
      this.served -= 1;
      this.advance();
    };
  }

  private advance(): void {
    for (const [id, { served, waiters }] of this.projects)
      if (served === 0 && waiters.size === 0) this.projects.delete(id);
    while (this.served < this.places()) {
      const [project] = [...this.projects.values()]
        .filter(({ waiters }) => waiters.size > 0)
        .sort((a, b) => a.served - b.served || a.lastTurn - b.lastTurn);
      if (!project) return;
      this.turns += 1;
      this.served += 1;
      project.served += 1;
      project.lastTurn = this.turns;
      const [admit] = project.waiters;
      admit?.();
    }
  }
}
