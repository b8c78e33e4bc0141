import { CLAIMABLE } from "../store/claimable";
import type { Database } from "../store/database";
import { liveWorkers } from "../store/roster";

const READ_QUEUE = `
  SELECT count(*)::int AS queued, min("statusAt") AS oldest
  FROM runlens."Run" AS run WHERE run.status = 'queued' AND ${CLAIMABLE}`;

/** The state of the whole installation, which is the same from any process. */
export async function readFigures(db: Database) {
  const [byStatus, queue, workers, bytes] = await Promise.all([
    db.prisma.run.groupBy({ by: "status", _count: true }),
    db.pool.query<{ queued: number; oldest: Date | null }>(READ_QUEUE).then(({ rows }) => rows[0]),
    liveWorkers(db.pool),
    bytesOf(db),
  ]);
  const runs = new Map(byStatus.map(({ status, _count }) => [status, _count]));
  const oldestQueuedMs = Date.now() - (queue?.oldest?.getTime() ?? Date.now());
  return {
    runs,
    queued: queue?.queued ?? 0,
    oldestQueuedSeconds: Math.max(0, oldestQueuedMs / 1000),
    workers,
    bytes,
  };
}

/** Of RunLens's schemas alone, as the database may be shared. */
async function bytesOf({ pool }: Database): Promise<number> {
  const { rows } = await pool.query<{ bytes: number }>(`
    SELECT sum(pg_total_relation_size(pg_class.oid))::float8 AS bytes
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname IN ('runlens', 'runlens_queue') AND relkind = 'r'`);
  return rows[0]?.bytes ?? 0;
}
