import { UNFINISHED } from "../runtime/events";

const unfinished = `(${UNFINISHED.map((status) => `'${status}'`).join(", ")})`;

/**
 * SQL for a `run` that a worker may take. It is queued, and not behind another. Or it is running, in nobody's
 * hands and with nothing left to wait for: its wait is over, or its owner has died.
 */
export const CLAIMABLE = `(
  run.status = 'queued'
    AND NOT EXISTS (SELECT FROM runlens."Run" WHERE id = run."afterId" AND status IN ${unfinished})
  OR run.status = 'running' AND run.owner IS NULL AND (run."wakeAt" IS NULL OR run."wakeAt" <= now())
    AND (run."waitsFor" IS NULL OR NOT EXISTS (
      SELECT FROM runlens."Run" WHERE "parentId" = run.id AND role = 'child' AND status IN ${unfinished})))`;

/** SQL for a `run` that is one of the ids in `$1`, or may wait on them or they on it: children, parents, the next in line. */
export const IN_FAMILY = `run.id = ANY($1::text[] || ARRAY(
  SELECT id FROM runlens."Run" WHERE "afterId" = ANY($1)
  UNION ALL SELECT id FROM runlens."Run" WHERE "parentId" = ANY($1) AND role = 'child'
  UNION ALL SELECT "parentId" FROM runlens."Run" WHERE id = ANY($1) AND role = 'child'))`;
