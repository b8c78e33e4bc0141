import type { FileHandle } from "node:fs/promises";
import { z } from "zod";

const entrySchema = z.object({
  dtype: z.literal("F32"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface Safetensors {
  has(name: string): boolean;
  shapeOf(name: string): number[];
  /** The whole tensor, or `count` of its numbers from `start`. */
  read(name: string, start?: number, count?: number): Promise<Float32Array>;
}

/** The format is the length of a JSON header, the header, and then the tensors' bytes. */
export async function readSafetensors(file: FileHandle): Promise<Safetensors> {
  const bytesAt = async (position: number, length: number) =>
    (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
  const headerBytes = Number((await bytesAt(0, 8)).readBigUInt64LE());
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(String(await bytesAt(8, headerBytes))));
  return {
    has: (name) => name in header,
    shapeOf: (name) => entrySchema.parse(header[name]).shape,
    async read(name, start = 0, count = Number.POSITIVE_INFINITY) {
      const [first, end] = entrySchema.parse(header[name]).data_offsets;
      const from = first + start * 4;
      return new Float32Array(
        (await bytesAt(8 + headerBytes + from, Math.min(count * 4, end - from))).buffer,
      );
    },
  };
}
