import pLimit from "p-limit";
import { z } from "zod";
import type { Embedder } from "./embedder";
import { Graph } from "./onnx";
import type { Inputs, Runtime } from "./runtime";

/** The cosines held at one time: 32 MB of them. */
const BLOCK_CELLS = 2 ** 23;

const outputsSchema = z.object({ cosines: z.instanceof(Float32Array), indexes: z.instanceof(BigInt64Array) });

function nearestGraph(): Uint8Array {
  const graph = new Graph();
  const vectors = [graph.input("queries", "float32"), graph.input("points", "float32")];
  const cosines = graph.op("Gemm", vectors, { transB: 1 });
  graph.node("TopK", [cosines, graph.input("k", "int64")], ["cosines", "indexes"]);
  return graph.encode({ cosines: "float32", indexes: "int64" });
}

/** Exact. Among equals the earlier point comes first. */
export async function nearestOn(runtime: Runtime): Promise<Embedder["nearest"]> {
  const run = await runtime.load("nearest", nearestGraph(), outputsSchema);
  // The runtime holds one search's points between its blocks, so searches must not interleave.
  const inTurn = pLimit(1);
  return (queries, points, k) =>
    inTurn(async () => {
      const { dimensions } = queries;
      const matrix = (data: Float32Array): Inputs[string] => ({
        type: "float32",
        data,
        dims: [data.length / dimensions, dimensions],
      });
      const [queryCount, pointCount] = [queries.data.length / dimensions, points.data.length / dimensions];
      const indexes = new Int32Array(queryCount * k).fill(-1);
      const cosines = new Float32Array(queryCount * k).fill(Number.NEGATIVE_INFINITY);
      const found = Math.min(k, pointCount);
      if (found === 0) return { indexes, cosines };

      const fixed: Inputs = {
        points: matrix(points.data),
        k: { type: "int64", data: BigInt64Array.of(BigInt(found)), dims: [1] },
      };
      const step = Math.ceil(BLOCK_CELLS / Math.max(pointCount, dimensions));
      for (let first = 0; first < queryCount; first += step) {
        const block = matrix(queries.data.subarray(first * dimensions, (first + step) * dimensions));
        const best = await run({ queries: block, ...(first === 0 && fixed) });
        for (let at = 0; at < best.indexes.length; at += 1) {
          const place = (first + Math.floor(at / found)) * k + (at % found);
          indexes[place] = Number(best.indexes[at]);
          cosines[place] = best.cosines[at] ?? 0;
        }
      }
      return { indexes, cosines };
    });
}
