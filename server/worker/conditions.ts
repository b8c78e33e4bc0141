import { UNFINISHED } from "../runtime/events";
import type { Prisma } from "../store/generated/client";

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
  return { OR: [{ status: "queued" }, ownerless(workerId)] };
}

/** A run, its children and its parent. */
export function familyOf(runId: string): Prisma.RunWhereInput {
  return {
    OR: [
      { id: runId },
      { parentId: runId, role: "child" },
      { children: { some: { id: runId, role: "child" } } },
    ],
  };
}
