import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { inPackage } from "@/server/package-root";
import type { Embedder } from "./embedder";
import { ensureEmbedder } from "./fetch";
import { nearestOn } from "./nearest";
import { openEmbedder } from "./open";
import { startRuntime } from "./runtime";

const model = await ensureEmbedder("english");
if ("unavailable" in model && process.env.CI) throw new Error(model.unavailable);

const rowOf = ({ data, dimensions }, at) => [...data.subarray(at * dimensions, (at + 1) * dimensions)];
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

describe.skipIf("unavailable" in model)("the English model", () => {
  // Each vector's first numbers, as sentence-transformers gives them.
  const REFERENCE: [string, number[]][] = [
    ["The login code never arrives", [-0.022, -0.066, -0.034, -0.052, 0.01, -0.02, -0.037, -0.083]],
    ["I get no text message to sign in with", [0.036, -0.015, -0.009, -0.017, 0.001, -0.023, 0.001, -0.009]],
    ["Too expensive for what it does", [-0.039, 0.01, 0.047, -0.029, 0.008, -0.031, 0.031, 0.038]],
    ["Café’s QR menu won't LOAD!!! 😡", [-0.043, -0.027, 0.046, -0.057, -0.013, 0.028, -0.094, -0.089]],
    ["It crashes on start. ".repeat(60), [-0.01, 0.05, 0.013, -0.028, 0.03, 0.079, 0.046, 0.064]],
  ];

  it("gives the vectors of sentence-transformers, in the order of the texts", async () => {
    const embedder = await openEmbedder(model.files);
    const vectors = await embedder.embed(REFERENCE.map(([text]) => text));
    await embedder.close();
    for (const [at, [, numbers]] of REFERENCE.entries()) {
      const errors = numbers.map((number, place) => Math.abs(number - rowOf(vectors, at)[place]));
      expect(Math.max(...errors)).toBeLessThan(0.02);
    }
    expect(dot(rowOf(vectors, 0), rowOf(vectors, 1))).toBeCloseTo(0.646, 1);
  });

  it("gives any text a unit vector, and its copies the same one", async () => {
    const embedder = await openEmbedder(model.files);
    const odd = fc.constantFrom(
      "",
      " ",
      "\ud800",
      "[SEP]",
      "constructor",
      "a".repeat(1e6),
      "字".repeat(5000),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(odd, fc.string({ unit: "binary" }))), async (texts) => {
        const vectors = await embedder.embed([...texts, ...texts]);
        for (const at of texts.keys()) {
          expect(Math.hypot(...rowOf(vectors, at))).toBeCloseTo(1, 4);
          expect(rowOf(vectors, at + texts.length)).toEqual(rowOf(vectors, at));
        }
      }),
      { numRuns: 20 },
    );
    await embedder.close();
    await expect(embedder.embed(["late"])).rejects.toThrow("ONNX Runtime ended");
  });

  it("gives the same vectors in threads that run at once, and in those that follow ones ended in mid-work", async () => {
    const outfile = inPackage("node_modules", ".cache", "tests", "busy-thread.mjs");
    const entryPoints = [path.join(import.meta.dirname, "testing", "busy-thread.ts")];
    await build({
      entryPoints,
      outfile,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
    });
    async function interrupt() {
      const thread = new Worker(outfile, { workerData: model.files });
      const [vectors] = await once(thread, "message");
      await once(thread, "message");
      await thread.terminate();
      return Buffer.from(vectors.buffer).toString("hex");
    }
    const results = [];
    for (const _ of [1, 2]) results.push(...(await Promise.all([interrupt(), interrupt()])));
    expect(new Set(results).size).toBe(1);
  });
});

describe("nearest", () => {
  const runtime = startRuntime();
  afterAll(runtime.close);
  let nearest: Embedder["nearest"];
  beforeAll(async () => {
    nearest = await nearestOn(runtime);
  });
  const matrix = (rows) => ({ dimensions: 3, data: Float32Array.from(rows.flat()) });

  it("agrees with sorting, ties and too few points included, when searches overlap", async () => {
    const vectors = fc.array(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 }));
    const search = fc.tuple(vectors, vectors, fc.nat(12));
    const check = async ([queries, points, k]) => {
      const expected = queries.flatMap((query) => {
        const all = points.map((point, index) => [index, dot(query, point)]).sort((a, b) => b[1] - a[1]);
        return Array.from({ length: k }, (_, at) => all[at] ?? [-1, Number.NEGATIVE_INFINITY]);
      });
      const { indexes, cosines } = await nearest(matrix(queries), matrix(points), k);
      expect(Array.from(indexes, (index, at) => [index, cosines[at] + 0])).toEqual(expected);
    };
    await fc.assert(
      fc.asyncProperty(search, search, async (...both) => void (await Promise.all(both.map(check)))),
    );
  });

  it("joins the blocks of a large search", async () => {
    const count = 4000;
    const points = Array.from({ length: count }, (_, at) => {
      const height = (2 * at + 1) / count - 1;
      const radius = Math.sqrt(1 - height ** 2);
      return [radius * Math.cos(at * 2.4), radius * Math.sin(at * 2.4), height];
    });
    const { indexes } = await nearest(matrix(points.toReversed()), matrix(points), 1);
    expect([...indexes]).toEqual([...points.keys()].reverse());
  });
});
