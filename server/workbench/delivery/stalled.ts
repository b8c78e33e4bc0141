import type { Transaction } from "../../store/database";
import type { Prisma } from "../../store/generated/client";
import { findRequirements } from "./records";

/** Those that wait for whoever is responsible because a task or a publication failed. Where nothing did, it takes one query. */
export async function stalledAmong(db: Transaction, among: Prisma.RequirementWhereInput) {
  const where = {
    ...among,
    outcome: null,
    OR: [
      { tasks: { some: { run: { status: { in: ["failed", "timed_out"] } } } } },
      { publications: { some: { state: "failed" } } },
    ],
  };
  if ((await db.requirement.count({ where })) === 0) return [];
  return (await findRequirements(db, where)).flatMap(({ waitsFor, ...requirement }) => {
    const task = requirement.tasks.find(({ runId }) => runId === waitsFor?.runId);
    if (waitsFor?.from !== "responsible" || !task) return [];
    const hasFailed =
      waitsFor.for === "publication" || (waitsFor.for === "start" && requirement.actions.includes("resume"));
    return hasFailed
      ? {
          ...requirement,
          message: waitsFor.message,
          since: task.decisions.at(-1)?.createdAt ?? task.run.statusAt.toISOString(),
        }
      : [];
  });
}
