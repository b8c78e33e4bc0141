import path from "node:path";
import { z } from "zod";
import type { Embedder, EmbedderFiles } from "./embedder";
import { DIMENSIONS, GRAPH_FILE, TOKENIZER_FILE } from "./models";
import { nearestOn } from "./nearest";
import { startRuntime } from "./runtime";
import { loadTokenizer } from "./tokens";

const BATCH_TOKENS = 1024;

const outputsSchema = z.object({ vectors: z.instanceof(Float32Array) });

/** For a task's thread, since it tokenises there. Close it, to give its memory back. */
export async function openEmbedder(files: EmbedderFiles): Promise<Embedder> {
  const runtime = startRuntime();
  const [run, nearest, tokenize] = await Promise.all([
    runtime.load("encoder", path.join(files.folder, GRAPH_FILE), outputsSchema),
    nearestOn(runtime),
    loadTokenizer(path.join(files.folder, TOKENIZER_FILE)),
  ]).catch(async (error) => {
    await runtime.close();
    throw error;
  });

  async function embed(texts: string[]) {
    const tokens = new Map([...new Set(texts)].map((text) => [text, tokenize(text)]));
    const data = new Float32Array(texts.length * DIMENSIONS);
    const firstPlaces = new Map<string, number>();
    for (const [index, text] of texts.entries()) {
      if (!firstPlaces.has(text)) firstPlaces.set(text, index * DIMENSIONS);
    }
    for (const batch of batchesOf(tokens)) {
      const ids = Int32Array.from(batch.flatMap((text) => tokens.get(text) ?? []));
      const dims = [batch.length, ids.length / batch.length];
      const { vectors } = await run({ ids: { type: "int32", data: ids, dims } });
      for (const [at, text] of batch.entries()) {
        data.set(vectors.subarray(at * DIMENSIONS, (at + 1) * DIMENSIONS), firstPlaces.get(text));
      }
    }
    for (const [index, text] of texts.entries()) {
      const first = firstPlaces.get(text) ?? 0;
      data.copyWithin(index * DIMENSIONS, first, first + DIMENSIONS);
    }
    return { dimensions: DIMENSIONS, data };
  }

  return { ...files, embed, nearest, close: runtime.close };
}

/** The texts of a batch are of one length, so no work goes on padding. */
function* batchesOf(tokens: Map<string, number[]>): Generator<string[]> {
  const filling = new Map<number, string[]>();
  for (const [text, { length }] of tokens) {
    const batch = filling.get(length) ?? [];
    filling.set(length, batch);
    if (batch.push(text) * length < BATCH_TOKENS) continue;
    filling.delete(length);
    yield batch;
  }
  yield* filling.values();
}
