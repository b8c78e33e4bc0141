import { UNFINISHED } from "../runtime/events";
import type { BlobStore } from "./blob-store";
import { dropStepsFrom } from "./carried";
import type { Database, Transaction } from "./database";
import type { Prisma } from "./generated/client";
import { removeJobsOf } from "./queue";

const PAGE = 100;
const EVENTS_PER_DELETE = 2000;

/**
 * Deletes in two steps. A transaction removes the rows by which a thing is found, and notes what is left of it.
 * `sweep` then erases that in pages, so it holds up nothing for long, and goes on where it was cut short.
 */
export class Eraser {
  constructor(
    private readonly db: Database,
    private readonly blobs: BlobStore,
  ) {}

  /** Locks the runs that `find` gives, until it gives no others. None can then gain an event, a blob or a child. */
  async lockRuns(tx: Transaction, find: () => Promise<string[]>): Promise<string[]> {
    for (const locked = new Set<string>(); ; ) {
      const ids = await find();
      if (ids.every((id) => locked.has(id))) return ids;
      await tx.$executeRaw`SELECT FROM runlens."Run" WHERE id = ANY(${ids}) ORDER BY id FOR UPDATE`;
      for (const id of ids) locked.add(id);
    }
  }

  /** They must be locked. Every write for a run needs its row, so this also stops those that are under way. */
  async removeRuns(tx: Transaction, ids: string[]): Promise<void> {
    await tx.$executeRaw`
      INSERT INTO runlens."Leftover" (kind, "subjectId")
      SELECT 'journal', unnest(${ids}::text[])
      UNION SELECT 'blob', "blobId" FROM runlens."RunBlob" WHERE "runId" = ANY(${ids})`;
    await dropStepsFrom(tx, ids);
    await tx.note.deleteMany({ where: { runId: { in: ids } } });
    await tx.run.deleteMany({ where: { id: { in: ids } } });
    await removeJobsOf(tx, ids);
  }

  /** No run may be left that uses them. */
  async removeFiles(tx: Transaction, files: { id: string; blobId: string }[]): Promise<void> {
    await tx.leftover.createMany({ data: files.map(({ blobId }) => ({ kind: "blob", subjectId: blobId })) });
    await tx.file.deleteMany({ where: { id: { in: files.map(({ id }) => id) } } });
  }

  /** With no members it exists for nobody. */
  async removeProject(tx: Transaction, projectId: string): Promise<void> {
    await this.removeFamilies(tx, { projectId, status: { in: UNFINISHED } });
    await tx.requirement.deleteMany({ where: { projectId } });
    await tx.invitation.deleteMany({ where: { projectId } });
    await tx.member.deleteMany({ where: { projectId } });
    await tx.leftover.create({ data: { kind: "project", subjectId: projectId } });
  }

  /** Resolves once nothing is left of any deletion. Several may run at once. */
  async sweep(): Promise<void> {
    const { leftover } = this.db.prisma;
    for (;;) {
      // By kind, a project comes last, and so has each page erased before it gives up the next.
      const page = await leftover.findMany({ orderBy: [{ kind: "asc" }, { id: "asc" }], take: PAGE });
      const kind = page[0]?.kind;
      if (!kind) return;
      const rows = page.filter((row) => row.kind === kind);
      const ids = rows.map(({ subjectId }) => subjectId);
      if (kind === "blob") await this.blobs.deleteUnheld(ids);
      else if (kind === "journal") await this.deleteJournals(ids);
      else if (!(await this.shrinkProjects(ids))) continue;
      await leftover.deleteMany({ where: { id: { in: rows.map(({ id }) => id) } } });
    }
  }

  private async deleteJournals(runIds: string[]): Promise<void> {
    const deletePage = () => this.db.prisma.$executeRaw`
      DELETE FROM runlens."RunEvent" WHERE ("runId", seq) IN
        (SELECT "runId", seq FROM runlens."RunEvent" WHERE "runId" = ANY(${runIds}) LIMIT ${EVENTS_PER_DELETE})`;
    while ((await deletePage()) > 0);
  }

  /** Removes one page of what they hold. True once they are gone. */
  private shrinkProjects(ids: string[]): Promise<boolean> {
    const where = { projectId: { in: ids } };
    return this.db.prisma.$transaction(async (tx) => {
      const runs = await tx.run.findMany({
        where,
        select: { id: true },
        orderBy: { id: "desc" },
        take: PAGE,
      });
      if (runs.length > 0) {
        await this.removeFamilies(tx, { id: { in: runs.map(({ id }) => id) } });
        return false;
      }
      // From here a request that was let in before the deletion can add nothing.
      await tx.$executeRaw`SELECT FROM runlens."Project" WHERE id = ANY(${ids}) ORDER BY id FOR UPDATE`;
      if (await tx.run.findFirst({ where, select: { id: true } })) return false;
      const files = await tx.file.findMany({ where, take: PAGE });
      await this.removeFiles(tx, files);
      if (files.length > 0) return false;
      const blobs = await tx.blob.findMany({ where, select: { id: true }, take: PAGE });
      await tx.leftover.createMany({ data: blobs.map(({ id }) => ({ kind: "blob", subjectId: id })) });
      if (blobs.length > 0) return false;
      await tx.note.deleteMany({ where });
      await tx.evaluation.deleteMany({ where });
      await tx.project.deleteMany({ where: { id: where.projectId } });
      return true;
    });
  }

  private async removeFamilies(tx: Transaction, where: Prisma.RunWhereInput): Promise<void> {
    await this.removeRuns(tx, await this.lockRuns(tx, () => withDependants(tx, where)));
  }
}

/**
 * The ids of the runs that match, and of all that cannot outlast them: their children and questions, their
 * follow-ups, which hold a copy of their documents and comments, and the other trials of their evaluations.
 */
export async function withDependants(db: Transaction, where: Prisma.RunWhereInput): Promise<string[]> {
  const all = new Set<string>();
  for (let next = [where]; next.length > 0; ) {
    const select = { id: true, trial: { select: { evaluationId: true } } };
    const found = [];
    for (const each of next) found.push(...(await db.run.findMany({ where: each, select })));
    const fresh = found.filter(({ id }) => !all.has(id) && all.add(id));
    const ids = { in: fresh.map(({ id }) => id) };
    const evaluationId = { in: [...new Set(fresh.flatMap(({ trial }) => trial?.evaluationId ?? []))] };
    next = fresh.length > 0 ? [{ parentId: ids }, { followsId: ids }, { trial: { evaluationId } }] : [];
  }
  return [...all];
}
