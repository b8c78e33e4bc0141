import type { Store } from "../store";
import { removeLostJobs } from "../store/queue";

export const HOUSEKEEPING_MS = 10 * 60_000;
// Only the daily budget reads it.
const SPENDING_KEPT_MS = 2 * 24 * 60 * 60_000;

export async function keepHouse({ db, blobs, eraser, replyRelay }: Store): Promise<void> {
  await eraser.sweep();
  await blobs.deleteAbandoned();
  await replyRelay.deleteOld();
  await removeLostJobs(db);
  await db.prisma.spending.deleteMany({ where: { day: { lt: new Date(Date.now() - SPENDING_KEPT_MS) } } });
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.prisma.session.deleteMany(expired);
  await db.prisma.invitation.deleteMany(expired);
  await db.prisma.verification.deleteMany(expired);
  // The embedded database has no autovacuum and no checkpointer.
  if (db.kind === "embedded")
    for (const command of ["VACUUM (ANALYZE)", "CHECKPOINT"]) await db.pool.query(command);
}
