// A fork holds the work of the run that it was made from, so that run's author is one of its authors.
import type { Store } from "../../store";
import type { Actor } from "../access";
import type { RunSummary } from "../api";
import type { Runs } from "../runs";

/** Its own, and those of every run that it descends from by forks and follow-ups, deleted or not. A task has only its own. */
export async function authorsOf(runs: Runs, actor: Actor, run: RunSummary): Promise<string[]> {
  const { earlierAuthorIds } = (await runs.revision(run, 1)).brief;
  const earlier =
    earlierAuthorIds ??
    (run.followsId && !run.task
      ? await authorsOf(runs, actor, await runs.summary(actor, run.followsId))
      : []);
  return [...new Set([...earlier, run.author.id])];
}

/** Other people's runs that descend from a run of this person's. It reads no journal, so it stops at a deleted run. */
export async function runsBuiltOn(
  { prisma }: Store,
  userId: string,
  projectIds: string[],
): Promise<string[]> {
  if (projectIds.length === 0) return [];
  const rows = await prisma.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE built AS (
      SELECT fork.id FROM runlens."Run" fork JOIN runlens."Run" original ON original.id = fork."forkOfId"
      WHERE fork."forkOfId" IS NOT NULL AND fork."projectId" = ANY(${projectIds})
        AND original."authorId" = ${userId} AND fork."authorId" <> ${userId}
      UNION
      SELECT later.id FROM built JOIN runlens."Run" later ON later."forkOfId" = built.id OR later."followsId" = built.id
    )
    SELECT id FROM built`;
  return rows.map(({ id }) => id);
}
