import type { Store } from "../store";

export const HOUSEKEEPING_MS = 10 * 60_000;

export async function keepHouse({ db, blobs }: Store): Promise<void> {
  await blobs.deleteAbandoned();
  // The embedded database has no autovacuum and no checkpointer.
  if (db.kind === "embedded")
    for (const command of ["VACUUM (ANALYZE)", "CHECKPOINT"]) await db.pool.query(command);
}
