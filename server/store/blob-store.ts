import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { collectGarbageSoon } from "../garbage";
import type { BlobRef } from "../runtime/events";
import { sha256 } from "../runtime/hash";
import type { RunBlobs } from "../runtime/ports";
import { type Database, isUniqueViolation } from "./database";
import { asStoreError } from "./store-error";

// A query holds up the embedded database's process, so each moves only this much.
const CHUNK_BYTES = 2 ** 20;
const CACHE_BYTES = 512 * 2 ** 20;
const CACHE_ENTRY_BYTES = 1024;
const CACHE_MS = 5 * 60_000;
const ABANDONED_AFTER_MS = 24 * 60 * 60_000;

// Prisma would take over twice as long, and a person waits for this when they edit a large document.
const INSERT_CHUNK = 'INSERT INTO runlens."BlobChunk" ("blobId", "index", "bytes") VALUES ($1, $2, $3)';

export interface StoredBlob extends BlobRef {
  id: string;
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

  /** Stores a stream without holding it in memory. If the stream fails, nothing is kept. */
  async write(
    projectId: string,
    stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ): Promise<StoredBlob> {
    const { blob } = this.db.prisma;
    const { id } = await blob.create({ data: { projectId } });
    const hash = createHash("sha256");
    let size = 0;
    try {
      for await (const bytes of inChunks(stream)) {
        await this.db.pool.query(INSERT_CHUNK, [id, size / CHUNK_BYTES, bytes]);
        hash.update(bytes);
        size += bytes.length;
      }
      const written = { sha256: hash.copy().digest("hex"), size };
      await blob.update({ where: { id }, data: written });
      return { id, ...written };
    } catch (error) {
      await blob.delete({ where: { id } });
      const twin = isUniqueViolation(error) && (await this.find(projectId, hash.digest("hex")));
      if (!twin) throw error;
      return twin;
    }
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

  ofRun(runId: string): RunBlobs {
    const put = async (bytes: Uint8Array) => {
      const { projectId } = await this.db.prisma.run.findUniqueOrThrow({
        where: { id: runId },
        select: { projectId: true },
      });
      const { id, ...ref } =
        (await this.find(projectId, sha256(bytes))) ?? (await this.write(projectId, [bytes]));
      await this.db.prisma.runBlob.createMany({ data: { runId, blobId: id }, skipDuplicates: true });
      if (bytes.buffer instanceof SharedArrayBuffer) this.recent.set(id, bytes);
      return ref;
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
    await this.db.prisma.blob.deleteMany({ where: { sha256: null, createdAt } });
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
