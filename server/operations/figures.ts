import { UNFINISHED } from "../runtime/events";
import type { Database } from "../store/database";
import { liveWorkers } from "../store/roster";

/** An evaluation's later trials wait for its earlier ones, not for a worker. */
const QUEUED = { status: "queued", NOT: { after: { status: { in: UNFINISHED } } } };

/** The state of the whole installation, which is the same from any process. */
export async function readFigures(db: Database) {
  const { run } = db.prisma;
  const [byStatus, queue, workers, bytes] = await Promise.all([
    run.groupBy({ by: "status", _count: true }),
    run.aggregate({ where: QUEUED, _count: true, _min: { statusAt: true } }),
    liveWorkers(db.pool).then(({ length }) => length),
    bytesOf(db),
  ]);
  const runs = new Map(byStatus.map(({ status, _count }) => [status, _count]));
  const oldestQueuedMs = Date.now() - (queue._min.statusAt?.getTime() ?? Date.now());
  return {
    runs,
    queued: queue._count,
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
