import { UNFINISHED } from "../runtime/events";
import type { Prisma } from "../store/generated/client";

/** Queued, and not behind another run. */
export const QUEUED: Prisma.RunWhereInput = {
  status: "queued",
  NOT: { after: { status: { in: UNFINISHED } } },
};

/**
 * Running, but in no other live worker's hands and with nothing left to wait for: its wait is over, or its
 * owner has died, or is this worker and has dropped it.
 */
export function ownerless(workerId: string): Prisma.RunWhereInput {
  return {
    status: "running",
    AND: [
      { OR: [{ owner: null }, { owner: workerId }] },
      { OR: [{ wakeAt: null }, { wakeAt: { lte: new Date() } }] },
      { OR: [{ waitsFor: null }, { children: { none: { role: "child", status: { in: UNFINISHED } } } }] },
    ],
  };
}

export function claimable(workerId: string): Prisma.RunWhereInput {
  return { OR: [QUEUED, ownerless(workerId)] };
}

/** These runs, and those that may be waiting on them or they on: children, parents and the next in line. */
export function familyOf(runIds: string[]): Prisma.RunWhereInput {
  const ids = { in: runIds };
  const role = "child";
  return {
    OR: [{ id: ids }, { afterId: ids }, { parentId: ids, role }, { children: { some: { id: ids, role } } }],
  };
}
