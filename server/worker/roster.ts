import type { Database } from "../store/database";
import { unlockJobsOf } from "../store/queue";

export const HEARTBEAT_MS = 1500;
const DEAD_AFTER_SECONDS = 6;

/** The workers that are alive. Only the database's clock is used, as machines' clocks differ. */
export class Roster {
  constructor(private readonly db: Database) {}

  async beat(workerId: string, queuePool: string | null): Promise<void> {
    await this.db.prisma.$executeRaw`
      INSERT INTO runlens."Worker" (id, "queuePool", "heartbeatAt") VALUES (${workerId}, ${queuePool}, now())
      ON CONFLICT (id) DO UPDATE SET "queuePool" = excluded."queuePool", "heartbeatAt" = now()`;
  }

  async countAlive(): Promise<number> {
    const alive = await this.db.prisma.$queryRaw<unknown[]>`
      SELECT id FROM runlens."Worker" WHERE "heartbeatAt" > now() - make_interval(secs => ${DEAD_AFTER_SECONDS})`;
    return alive.length;
  }

  /** Strikes off the dead and frees their runs and jobs. An embedded database has one process, so all others are. */
  async removeDead(selfId: string): Promise<void> {
    const graceSeconds = this.db.kind === "embedded" ? 0 : DEAD_AFTER_SECONDS;
    const dead = await this.db.prisma.$queryRaw<{ queuePool: string | null }[]>`
      DELETE FROM runlens."Worker"
      WHERE id <> ${selfId} AND "heartbeatAt" <= now() - make_interval(secs => ${graceSeconds})
      RETURNING "queuePool"`;
    const pools = dead.flatMap(({ queuePool }) => queuePool ?? []);
    if (pools.length > 0) await unlockJobsOf(this.db.prisma, pools);
  }

  async leave(workerId: string): Promise<void> {
    await this.db.prisma.worker.deleteMany({ where: { id: workerId } });
  }
}
