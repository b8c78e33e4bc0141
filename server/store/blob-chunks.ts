import { LRUCache } from "lru-cache";
import type { Database } from "./database";
import { patcher, stepsOf } from "./patches";

// A query holds up the embedded database's process, so each moves only about this much.
export const CHUNK_BYTES = 2 ** 20;
const PATCHES_PER_INSERT = 8;
const CHUNKS_PER_DELETE = 16;
/** A patch copies from about one place in its base, and the next patch from just after that. */
const BASE_CHUNKS_AT_HAND = 4;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Sized {
  id: string;
  size: number;
}

/** A blob that another is much like. None of its own chunks is a patch, so no read follows a chain. */
export interface Base {
  id: string;
  bytes: Uint8Array;
}

type Row = [blobId: string, index: number, bytes: Uint8Array, baseId: string | null];

type BaseReader = (base: Sized, index: number) => Promise<Uint8Array>;

/** The rows that hold blobs' bytes. Each is a chunk as it is, or a patch that makes it from a base. */
export class BlobChunks {
  constructor(private readonly db: Database) {}

  async write(blobId: string, stream: Bytes, base?: Base): Promise<void> {
    const patchOf = base && patcher(base.bytes);
    const rows: Row[] = [];
    let [index, size] = [0, 0];
    for await (const chunk of inChunks(stream)) {
      const patch = patchOf?.(chunk);
      rows.push(base && patch ? [blobId, index, patch, base.id] : [blobId, index, chunk, null]);
      index += 1;
      size += (patch ?? chunk).length;
      if (size < CHUNK_BYTES && rows.length < PATCHES_PER_INSERT) continue;
      await this.insert(rows.splice(0));
      size = 0;
    }
    if (rows.length > 0) await this.insert(rows);
  }

  // Prisma would take over twice as long, and a person waits for this when they edit a large document.
  private async insert(rows: Row[]): Promise<void> {
    const values = rows.map((row, at) => `(${row.map((_, column) => `$${at * row.length + column + 1}`)})`);
    await this.db.pool.query(
      `INSERT INTO runlens."BlobChunk" ("blobId", "index", "bytes", "baseId") VALUES ${values}`,
      rows.flat(),
    );
  }

  async *read({ id, size }: Sized, readBase = this.baseReader()): AsyncGenerator<Uint8Array> {
    for (let index = 0; index * CHUNK_BYTES < size; index += 1) yield await this.chunk(id, index, readBase);
  }

  /** Turns the patches on these bases into plain chunks, in every blob that is still wanted. */
  async detachFrom(baseIds: string[]): Promise<void> {
    const { blobChunk } = this.db.prisma;
    const wanted = { baseId: { in: baseIds }, blob: { sha256: { not: null } } };
    const patches = await blobChunk.findMany({
      where: wanted,
      select: { blobId: true, index: true },
      orderBy: [{ blobId: "asc" }, { index: "asc" }],
    });
    const readBase = this.baseReader();
    for (const patch of patches) {
      const where = { ...wanted, ...patch };
      try {
        const bytes = Buffer.from(await this.chunk(patch.blobId, patch.index, readBase));
        await blobChunk.updateMany({ where, data: { bytes, baseId: null } });
      } catch (error) {
        // Another sweep may have erased the blob meanwhile.
        if (await blobChunk.count({ where })) throw error;
      }
    }
  }

  async delete(blobIds: string[]): Promise<void> {
    const deletePage = () => this.db.prisma.$executeRaw`
      DELETE FROM runlens."BlobChunk" WHERE ("blobId", index) IN
        (SELECT "blobId", index FROM runlens."BlobChunk" WHERE "blobId" = ANY(${blobIds}) LIMIT ${CHUNKS_PER_DELETE})`;
    while ((await deletePage()) === CHUNKS_PER_DELETE);
  }

  private async chunk(blobId: string, index: number, readBase: BaseReader): Promise<Uint8Array> {
    const { bytes, base } = await this.row(blobId, index);
    if (!base) return bytes;
    try {
      return await applyPatch(bytes, (at) => readBase(base, at));
    } catch (error) {
      // The base may have been erased meanwhile, and then the chunk was first made plain.
      const now = await this.row(blobId, index);
      if (now.base) throw error;
      return now.bytes;
    }
  }

  private async row(blobId: string, index: number) {
    const { rows } = await this.db.query<{ bytes: Buffer; base: Sized | null }>(
      `SELECT bytes, (SELECT json_build_object('id', id, 'size', size) FROM runlens."Blob" WHERE id = "baseId") AS base
       FROM runlens."BlobChunk" WHERE "blobId" = $1 AND index = $2`,
      [blobId, index],
    );
    if (!rows[0]) throw new Error(`Blob ${blobId} has no chunk ${index}.`);
    return rows[0];
  }

  private baseReader(): BaseReader {
    const atHand = new LRUCache<string, Uint8Array>({ max: BASE_CHUNKS_AT_HAND });
    return async ({ id }, index) => {
      const key = `${id} ${index}`;
      const bytes = atHand.get(key) ?? (await this.row(id, index)).bytes;
      atHand.set(key, bytes);
      return bytes;
    };
  }
}

async function applyPatch(patch: Uint8Array, baseChunk: (index: number) => Promise<Uint8Array>) {
  const parts: Uint8Array[] = [];
  for (const { added, from, length } of stepsOf(patch)) {
    parts.push(added);
    for (
      let index = Math.floor(from / CHUNK_BYTES);
      length > 0 && index * CHUNK_BYTES < from + length;
      index += 1
    ) {
      const start = from - index * CHUNK_BYTES;
      parts.push((await baseChunk(index)).subarray(Math.max(0, start), start + length));
    }
  }
  return Buffer.concat(parts);
}

/** The same bytes, in pieces of exactly `CHUNK_BYTES` but for the last. */
async function* inChunks(stream: Bytes) {
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for await (let rest of stream) {
    while (rest.length > 0) {
      const part = rest.subarray(0, CHUNK_BYTES - filled);
      rest = rest.subarray(part.length);
      if (part.length === CHUNK_BYTES) {
        yield part;
        continue;
      }
      chunk.set(part, filled);
      filled += part.length;
      if (filled < CHUNK_BYTES) continue;
      yield chunk;
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
