import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { type Runner, run as runQueue, type WorkerEvents } from "graphile-worker";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { logFault } from "../log";
import type { Runtime } from "../runtime/active-run";
import { advanceRun } from "../runtime/loop";
import type { Store } from "../store";
import type { Prisma } from "../store/generated/client";
import { ADVANCE_JOB, queueOptions, wakeRun } from "../store/queue";
import type { RunHead } from "../store/run-feed";
import { claimable, familyOf, ownerless, QUEUED } from "./conditions";
import { HOUSEKEEPING_MS, keepHouse } from "./housekeeping";
import { repeat } from "./repeat";
import { HEARTBEAT_MS, Roster } from "./roster";

const RUNS_AT_ONCE = 16;
// A queued run has a job already, unless a worker took the job and died before it claimed the run.
const QUEUED_TOO_LONG_MS = 30_000;

const REST_AFTER_FAULT_MS = 10_000;

const jobSchema = z.object({ runId: z.string() });

/** Claims runs and advances them. A job is only a wake-up: the run's row says who owns it. */
export class Worker {
  private readonly id = randomUUID();
  private readonly roster: Roster;
  private readonly stopping = new AbortController();
  private readonly held = new Map<string, { letGo: AbortController; done: Promise<void> }>();
  /** Runs that the database failed a moment ago. Trying again at once would only fill their journals. */
  private readonly resting = new LRUCache<string, true>({ max: 1000, ttl: REST_AFTER_FAULT_MS });
  private readonly loops: Promise<void>[] = [];
  private runner: Runner | undefined;
  private readonly named = new Set<string>();
  private servesQueue = false;
  private queuePool: string | null = null;

  constructor(
    private readonly store: Store,
    private readonly runtime: Runtime,
  ) {
    this.roster = new Roster(store.db);
  }

  /** Starts the heartbeat, without which another worker would take over the runs of this one. */
  async join(): Promise<void> {
    const beat = () => this.roster.beat(this.id, this.queuePool);
    await beat();
    this.every(HEARTBEAT_MS, "sending the heartbeat", beat);
  }

  /** Takes runs from the queue, and from workers that have died. */
  async serveQueue(): Promise<void> {
    this.servesQueue = true;
    await this.sweep();
    const events: WorkerEvents = new EventEmitter();
    events.on("pool:create", ({ workerPool }) => {
      this.queuePool = workerPool.id;
    });
    this.runner = await runQueue({
      ...queueOptions(this.store.db.pool),
      events,
      noHandleSignals: true,
      parsedCronItems: [],
      // With a local queue, one query polls for all the slots.
      preset: { worker: { concurrentJobs: RUNS_AT_ONCE, localQueue: { size: RUNS_AT_ONCE } } },
      taskList: { [ADVANCE_JOB]: (payload) => this.advance(jobSchema.parse(payload).runId) },
    });
    await this.roster.beat(this.id, this.queuePool);
    this.every(HEARTBEAT_MS, "looking for runs with no worker", () => this.sweep());
    this.every(HOUSEKEEPING_MS, "tidying the database", () => keepHouse(this.store));
    this.loops.push(
      this.store.eraser.sweep().catch((error: unknown) => logFault("finishing a deletion", error)),
    );
  }

  /** Takes the runs named to it and their children and no other, again after a wait, a fault or a worker's death. */
  serveOnly(runId: string): void {
    if (this.named.has(runId)) return;
    this.named.add(runId);
    void this.advance(runId);
    if (this.named.size > 1) return;
    this.every(HEARTBEAT_MS, "looking after a run", async () => {
      await this.roster.removeDead(this.id);
      await this.wakeFamily([...this.named]);
    });
  }

  /** Carries a run as far as it goes, unless it cannot go on or a live worker has it. Never rejects. */
  private async advance(runId: string): Promise<void> {
    if (this.held.has(runId) || this.resting.has(runId) || this.stopping.signal.aborted) return;
    const letGo = new AbortController();
    const done = this.claimAndAdvance(runId, letGo)
      .finally(() => {
        letGo.abort();
        this.held.delete(runId);
      })
      // Itself too: it may have been resumed while this worker still counted it as held.
      .then(() => this.wakeFamily([runId]))
      .catch(async (error: unknown) => {
        this.resting.set(runId, true);
        // Deleting a run fails whatever was being written for it.
        if ((await this.store.prisma.run.count({ where: { id: runId } }).catch(() => 1)) === 0) return;
        logFault(`advancing run ${runId}, which will be tried again`, error);
      });
    this.held.set(runId, { letGo, done });
    await done;
  }

  /** Releases the runs in hand, so that the next worker goes on with them at once. */
  async stop(): Promise<void> {
    this.stopping.abort();
    const held = [...this.held];
    for (const [, { letGo }] of held) letGo.abort();
    await Promise.all([...held.map(([, { done }]) => done), ...this.loops, this.runner?.stop()]);
    for (const [runId] of held) await wakeRun(this.store.prisma, runId);
    await this.roster.leave(this.id);
  }

  private async claimAndAdvance(runId: string, letGo: AbortController): Promise<void> {
    const claimSeq = await this.store.journal.appendIf(runId, claimable(this.id), {
      type: "run.claimed",
      data: { worker: this.id },
    });
    if (!claimSeq) return;
    // The fence would stop this worker at its next commit; watching also stops the call in flight.
    const lost = ({ lastSeq, owner }: RunHead) => lastSeq >= claimSeq && owner !== this.id;
    void this.store.feed.until(runId, lost, letGo.signal).then(() => letGo.abort());
    await advanceRun(this.runtime, { runId, claimSeq }, letGo.signal);
  }

  private async sweep(): Promise<void> {
    await this.roster.removeDead(this.id);
    const forgotten = { ...QUEUED, statusAt: { lt: new Date(Date.now() - QUEUED_TOO_LONG_MS) } };
    await this.wake({ OR: [forgotten, ownerless(this.id)] });
  }

  private wakeFamily(runIds: string[]): Promise<void> {
    return this.wake({ AND: [familyOf(runIds), claimable(this.id)] });
  }

  /** Through the queue if this worker serves it, so that any may take them. */
  private async wake(where: Prisma.RunWhereInput): Promise<void> {
    const runs = await this.store.prisma.run.findMany({
      where: { ...where, id: { notIn: [...this.held.keys(), ...this.resting.keys()] } },
      select: { id: true },
      orderBy: { id: "asc" },
      take: RUNS_AT_ONCE,
    });
    for (const { id } of runs) {
      if (this.servesQueue) await wakeRun(this.store.prisma, id);
      else void this.advance(id);
    }
  }

  private every(everyMs: number, doing: string, work: () => Promise<void>): void {
    this.loops.push(repeat({ doing, everyMs, until: this.stopping.signal }, work));
  }
}
