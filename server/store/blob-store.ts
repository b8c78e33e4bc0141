import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { collectGarbageSoon } from "../garbage";
import type { BlobRef } from "../runtime/events";
import { sha256 } from "../runtime/hash";
import type { RunBlobs } from "../runtime/ports";
import { type Database, isUniqueViolation, type Transaction } from "./database";
import type { Prisma } from "./generated/client";
import { asStoreError } from "./store-error";

// A query holds up the embedded database's process, so each moves only this much.
const CHUNK_BYTES = 2 ** 20;
const CHUNKS_PER_DELETE = 16;
const CACHE_BYTES = 512 * 2 ** 20;
const CACHE_ENTRY_BYTES = 1024;
const CACHE_MS = 5 * 60_000;
const ABANDONED_AFTER_MS = 24 * 60 * 60_000;

// Prisma would take over twice as long, and a person waits for this when they edit a large document.
const INSERT_CHUNK = 'INSERT INTO runlens."BlobChunk" ("blobId", "index", "bytes") VALUES ($1, $2, $3)';

export interface StoredBlob extends BlobRef {
  id: string;
}

/** Writes the row that refers to a blob, in the transaction that keeps a deletion from taking the blob. */
type Hold = (tx: Transaction, blobId: string, ref: BlobRef) => Promise<unknown>;

/** The ids of the project's blobs with these hashes. No deletion can take them until the transaction ends. */
export async function lockBlobs(tx: Transaction, projectId: string, hashes: string[]): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM runlens."Blob" WHERE "projectId" = ${projectId} AND sha256 = ANY(${hashes}) ORDER BY id FOR SHARE`;
  return rows.map(({ id }) => id);
}

/** Bytes in Postgres, in chunks, addressed within a project by their hash. */
export class BlobStore {
  // Blobs never change. A run's steps, and a page's queries, read the same large ones again and again.
  private readonly recent = new LRUCache<string, Uint8Array, Pick<StoredBlob, "id" | "size">>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (bytes) => bytes.length + CACHE_ENTRY_BYTES,
    ttl: CACHE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    dispose: (bytes) => bytes.length > CACHE_BYTES / 10 && collectGarbageSoon(),
    fetchMethod: async (_id, _stale, { context: blob }) => {
      const bytes = new Uint8Array(new SharedArrayBuffer(blob.size));
      let offset = 0;
      for await (const chunk of this.stream(blob)) {
        bytes.set(chunk, offset);
        offset += chunk.length;
      }
      return bytes;
    },
  });

  constructor(private readonly db: Database) {}

  /** Stores a stream without holding it in memory. If the stream or `hold` fails, nothing is kept. */
  async write(
    projectId: string,
    stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
    hold?: Hold,
  ): Promise<StoredBlob> {
    const { prisma } = this.db;
    const { id } = await prisma.blob.create({ data: { projectId } });
    let kept: StoredBlob | undefined;
    try {
      const hash = createHash("sha256");
      let size = 0;
      for await (const bytes of inChunks(stream)) {
        await this.db.pool.query(INSERT_CHUNK, [id, size / CHUNK_BYTES, bytes]);
        hash.update(bytes);
        size += bytes.length;
      }
      kept = await this.complete(projectId, { id, sha256: hash.digest("hex"), size }, hold);
      return kept;
    } finally {
      if (kept?.id !== id) await this.erase({ id });
    }
  }

  /** Gives the blob its hash, or else gives the one that already has it. */
  private complete(projectId: string, { id, ...ref }: StoredBlob, hold?: Hold): Promise<StoredBlob> {
    return this.db.prisma
      .$transaction(async (tx) => {
        const [twin] = await lockBlobs(tx, projectId, [ref.sha256]);
        if (!twin) await tx.blob.update({ where: { id }, data: ref });
        await hold?.(tx, twin ?? id, ref);
        return { id: twin ?? id, ...ref };
      })
      .catch((error: unknown) => {
        if (!isUniqueViolation(error)) throw error;
        return this.complete(projectId, { id, ...ref }, hold);
      });
  }

  async *stream({ id, size }: Pick<StoredBlob, "id" | "size">): AsyncGenerator<Uint8Array> {
    for (let index = 0; index * CHUNK_BYTES < size; index += 1) {
      yield (
        await this.db.prisma.blobChunk.findUniqueOrThrow({ where: { blobId_index: { blobId: id, index } } })
      ).bytes;
    }
  }

  /** As `stream`, but from memory if it was read or written lately. */
  async *streamRecent(blob: Pick<StoredBlob, "id" | "size">): AsyncGenerator<Uint8Array> {
    const bytes = this.recent.get(blob.id);
    if (!bytes) return yield* this.stream(blob);
    // Copies, since a web stream may refuse shared memory.
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      yield Buffer.from(bytes.subarray(at, at + CHUNK_BYTES));
  }

  /** In shared memory, which callers and their threads must only read. */
  read(blob: Pick<StoredBlob, "id" | "size">): Promise<Uint8Array> {
    return this.recent.forceFetch(blob.id, { context: blob });
  }

  /** A blob that the run holds on to. Knowing a hash is not enough to read another run's. */
  findInRun(runId: string, hash: string) {
    return this.db.prisma.blob.findFirst({ where: { sha256: hash, runs: { some: { runId } } } });
  }

  /** Stores the bytes, unless the project has them already. */
  async put(projectId: string, bytes: Uint8Array, hold: Hold): Promise<BlobRef> {
    const ref = { sha256: sha256(bytes), size: bytes.length };
    const known = await this.db.prisma.$transaction(async (tx) => {
      const [id] = await lockBlobs(tx, projectId, [ref.sha256]);
      if (id) await hold(tx, id, ref);
      return id;
    });
    const id = known ?? (await this.write(projectId, [bytes], hold)).id;
    if (bytes.buffer instanceof SharedArrayBuffer) this.recent.set(id, bytes);
    return ref;
  }

  ofRun(runId: string): RunBlobs {
    const put = async (bytes: Uint8Array) => {
      const { projectId } = await this.db.prisma.run.findUniqueOrThrow({
        where: { id: runId },
        select: { projectId: true },
      });
      return this.put(projectId, bytes, (tx, blobId) =>
        tx.runBlob.createMany({ data: { runId, blobId }, skipDuplicates: true }),
      );
    };
    const get = async (hash: string) => {
      const blob = await this.findInRun(runId, hash);
      if (!blob) throw new Error(`Run ${runId} has no blob ${hash}.`);
      return this.read(blob);
    };
    return { put: (bytes) => put(bytes).catch(asStoreError), get: (hash) => get(hash).catch(asStoreError) };
  }

  /** Deletes what a process was still writing when it died. */
  async deleteAbandoned(): Promise<void> {
    const createdAt = { lt: new Date(Date.now() - ABANDONED_AFTER_MS) };
    await this.erase({ createdAt });
  }

  /** Deletes those of the blobs that no run, upload or carried step holds. It may be cut short and called again. */
  async deleteUnheld(ids: string[]): Promise<void> {
    await this.db.prisma.$transaction(async (tx) => {
      // Whoever is taking hold of one finishes first. Whoever comes later finds no such hash, and writes a new one.
      await tx.$executeRaw`SELECT FROM runlens."Blob" WHERE id = ANY(${ids}) ORDER BY id FOR UPDATE`;
      await tx.$executeRaw`
        UPDATE runlens."Blob" AS blob SET sha256 = NULL WHERE id = ANY(${ids})
          AND NOT EXISTS (SELECT FROM runlens."RunBlob" WHERE "blobId" = blob.id)
          AND NOT EXISTS (SELECT FROM runlens."File" WHERE "blobId" = blob.id)
          AND NOT EXISTS (
            SELECT FROM runlens."Carried" JOIN runlens."Run" AS run ON run.id = "runId", json_array_elements(files) AS file
            WHERE run."projectId" = blob."projectId" AND file->>'sha256' = blob.sha256)`;
    });
    for (const each of ids) this.recent.delete(each);
    await this.erase({ id: { in: ids } });
  }

  /** Only those with no hash, which nothing can take hold of. */
  private async erase(where: Prisma.BlobWhereInput): Promise<void> {
    const { prisma } = this.db;
    const blobs = await prisma.blob.findMany({ where: { ...where, sha256: null }, select: { id: true } });
    const ids = blobs.map(({ id }) => id);
    const deleteChunks = () => prisma.$executeRaw`
      DELETE FROM runlens."BlobChunk" WHERE ("blobId", index) IN
        (SELECT "blobId", index FROM runlens."BlobChunk" WHERE "blobId" = ANY(${ids}) LIMIT ${CHUNKS_PER_DELETE})`;
    while ((await deleteChunks()) === CHUNKS_PER_DELETE);
    await prisma.blob.deleteMany({ where: { id: { in: ids } } });
  }

  async find(projectId: string, hash: string): Promise<StoredBlob | null> {
    const blob = await this.db.prisma.blob.findUnique({
      where: { projectId_sha256: { projectId, sha256: hash } },
    });
    return blob && { id: blob.id, sha256: hash, size: blob.size };
  }
}

/** The same bytes, in pieces of exactly `CHUNK_BYTES` but for the last. */
async function* inChunks(stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (let rest of stream) {
    while (rest.length > 0) {
      const part = rest.subarray(0, CHUNK_BYTES - filled);
      chunk.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
      if (filled < CHUNK_BYTES) continue;
      yield chunk;
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
