import { readFile } from "node:fs/promises";
import path from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Embedder, EmbedderFiles } from "./embedder";

const D = 384;

export async function openEmbedder(files: EmbedderFiles): Promise<Embedder> {
  const ort = await import("onnxruntime-node");
  const tokenizer = new Tokenizer(JSON.parse(await readFile(path.join(files.folder, "tokenizer.json"), "utf8")), {});
  const session = await ort.InferenceSession.create(path.join(files.folder, "model_quantized.onnx"), { intraOpNumThreads: 1 });
  return {
    ...files,
    async embed(texts) {
      const data = new Float32Array(texts.length * D);
      for (const [i, text] of texts.entries()) {
        const all = tokenizer.encode(text.slice(0, 2000)).ids;
        const ids = all.length > 128 ? [...all.slice(0, 127), ...all.slice(-1)] : all;
        const tensor = (values: number[]) => new ort.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
        const out = await session.run({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)), token_type_ids: tensor(ids.map(() => 0)) });
        const hidden = out.last_hidden_state?.data as Float32Array;
        const sum = new Float32Array(D);
        for (let at = 0; at < hidden.length; at++) sum[at % D] = (sum[at % D] ?? 0) + (hidden[at] ?? 0);
        const length = Math.hypot(...sum);
        data.set(sum.map((value) => value / length), i * D);
      }
      return { dimensions: D, data };
    },
    async nearest(queries, points, k) {
      const d = queries.dimensions;
      const count = queries.data.length / d;
      const indexes = new Int32Array(count * k).fill(-1);
      const cosines = new Float32Array(count * k).fill(-Infinity);
      for (let q = 0; q < count; q++) {
        for (let p = 0; p < points.data.length / d; p++) {
          let dot = 0;
          for (let j = 0; j < d; j++) dot += (queries.data[q * d + j] ?? 0) * (points.data[p * d + j] ?? 0);
          let at = q * k + k;
          while (at > q * k && dot > (cosines[at - 1] ?? 0)) at--;
          if (at === q * k + k) continue;
          cosines.copyWithin(at + 1, at, q * k + k - 1)[at] = dot;
          indexes.copyWithin(at + 1, at, q * k + k - 1)[at] = p;
        }
      }
      return { indexes, cosines };
    },
    close: () => session.release(),
  };
}
