import type { RunBrief } from "../runtime/events";
import { sha256 } from "../runtime/hash";
import type { StartChildren } from "../runtime/ports";
import { lockBlobs } from "./blob-store";
import { type Database, isForeignKeyViolation, type Transaction } from "./database";
import type { Prisma } from "./generated/client";
import type { JournalStore } from "./journal-store";
import { asStoreError } from "./store-error";

export type NewRun = Omit<Prisma.RunCreateManyInput, "plugin" | "planner" | "goal" | "parentId">;

class BlobGone extends Error {}

/** Whether a run could not be made because a deletion came between its brief and its row. */
export function startsFromDeleted(error: unknown): boolean {
  return error instanceof BlobGone || isForeignKeyViolation(error);
}

/** Makes runs: a row, its hold on the blobs that it starts with, and its first event. */
export class NewRuns {
  constructor(
    private readonly db: Database,
    private readonly journal: JournalStore,
  ) {}

  async create(tx: Transaction, row: NewRun, brief: RunBrief): Promise<{ id: string; status: string }> {
    const { plugin, planner, goal, parent, source, files } = brief;
    const hashes = new Set([...(source ? [source] : []), ...files].map((blob) => blob.sha256));
    const blobIds = await lockBlobs(tx, row.projectId, [...hashes]);
    if (blobIds.length < hashes.size) throw new BlobGone("A blob that the run starts with has been deleted.");
    const run = await tx.run.create({
      data: {
        role: parent?.role,
        ...row,
        plugin: plugin.name,
        planner,
        // A model may have written it, and a text column cannot hold all that JSON can.
        goal: goal?.replace(/[\0\p{Surrogate}]/gu, "\uFFFD"),
        parentId: parent?.id,
        blobs: { create: blobIds.map((blobId) => ({ blobId })) },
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
