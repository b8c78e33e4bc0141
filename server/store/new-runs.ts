import type { RunBrief } from "../runtime/events";
import { sha256 } from "../runtime/hash";
import type { StartChildren } from "../runtime/ports";
import type { Database, Transaction } from "./database";
import type { Prisma } from "./generated/client";
import type { JournalStore } from "./journal-store";
import { asStoreError } from "./store-error";

export type NewRun = Omit<Prisma.RunCreateManyInput, "plugin" | "planner" | "goal" | "parentId">;

/** Makes runs: a row, its hold on the blobs that it starts with, and its first event. */
export class NewRuns {
  constructor(
    private readonly db: Database,
    private readonly journal: JournalStore,
  ) {}

  async create(tx: Transaction, row: NewRun, brief: RunBrief): Promise<{ id: string; status: string }> {
    const { plugin, planner, goal, parent, source, files } = brief;
    const hashes = [...(source ? [source] : []), ...files].map((blob) => blob.sha256);
    const blobs = await tx.blob.findMany({
      where: { projectId: row.projectId, sha256: { in: hashes } },
      select: { id: true },
    });
    const run = await tx.run.create({
      data: {
        role: parent?.role,
        ...row,
        plugin: plugin.name,
        planner,
        // A model may have written it, and a text column cannot hold all that JSON can.
        goal: goal?.replace(/[\0\p{Surrogate}]/gu, "\uFFFD"),
        parentId: parent?.id,
        blobs: { create: blobs.map(({ id }) => ({ blobId: id })) },
      },
    });
    await this.journal.appendWithin(tx, run, { type: "run.created", data: brief });
    return { id: run.id, status: run.status };
  }

  readonly startChildren: StartChildren = (parentId, key, briefs) =>
    this.db.prisma
      .$transaction(async (tx) => {
        // A cancel takes the same lock, so it either sees these runs or comes before them.
        const parent = await this.journal.lock(tx, parentId, { status: "running" });
        if (!parent) return [];
        const { projectId, authorId, fileId } = parent;
        const ids: string[] = [];
        for (const [index, brief] of briefs.entries()) {
          const requestHash = sha256(JSON.stringify([parentId, key, index]));
          const known = await tx.run.findFirst({ where: { parentId, requestHash }, select: { id: true } });
          ids.push(
            (known ?? (await this.create(tx, { projectId, authorId, fileId, requestHash }, brief))).id,
          );
        }
        return ids;
      })
      .catch(asStoreError);
}
