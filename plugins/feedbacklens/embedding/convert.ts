import { open, writeFile } from "node:fs/promises";
import path from "node:path";
import { GRAPH_FILE, WEIGHTS_FILE } from "./models";
import { ELEMENT, Graph } from "./onnx";
import { readSafetensors, type Safetensors } from "./safetensors";
import { Weights } from "./weights";

/** Raise it with any change to what `convert` writes, so that caches are made again. */
export const CONVERSION = 1;

const NORM = { epsilon: 1e-12 };

/** Turns a BERT model's published weights into an ONNX graph with eight-bit arithmetic, in `folder`. */
export async function convert(sourceFile: string, heads: number, folder: string): Promise<void> {
  const source = await open(sourceFile);
  try {
    const target = await open(path.join(folder, WEIGHTS_FILE), "ax");
    try {
      const graph = new Graph();
      const tensors = await readSafetensors(source);
      await addBert(graph, tensors, new Weights(tensors, target, graph), heads);
      await writeFile(path.join(folder, GRAPH_FILE), graph.encode({ vectors: "float32" }));
    } finally {
      await target.close();
    }
  } finally {
    await source.close();
  }
}

/** From `ids`, a batch of texts of one length, which therefore needs no mask, to their unit `vectors`. */
async function addBert(graph: Graph, tensors: Safetensors, weights: Weights, heads: number): Promise<void> {
  const linear = async (input: string, name: string) =>
    graph.op("com.microsoft.DynamicQuantizeMatMul", [
      input,
      ...(await weights.matrix(`${name}.weight`)),
      "",
      await weights.floats(`${name}.bias`),
    ]);
  const addAndNormalise = async (input: string, other: string, name: string) => {
    const scaling = [await weights.floats(`${name}.weight`), await weights.floats(`${name}.bias`)];
    return graph.op("LayerNormalization", [graph.op("Add", [input, other]), ...scaling], NORM);
  };

  const ids = graph.input("ids", "int32");
  const words = await weights.table("embeddings.word_embeddings.weight");
  const wordVectors = graph.op("Mul", [
    graph.op("Cast", [graph.op("Gather", [words.rows, ids])], { to: ELEMENT.float32 }),
    graph.op("Gather", [words.scales, ids]),
  ]);
  const [, width] = tensors.shapeOf("embeddings.word_embeddings.weight");
  const positions = graph.op("Slice", [
    await weights.floats("embeddings.position_embeddings.weight"),
    graph.integers(0),
    graph.op("Shape", [ids], { start: 1 }),
  ]);
  const firstSegment = await weights.floats("embeddings.token_type_embeddings.weight", width);
  const places = graph.op("Add", [positions, firstSegment]);
  let state = await addAndNormalise(wordVectors, places, "embeddings.LayerNorm");

  for (let number = 0; tensors.has(`encoder.layer.${number}.output.dense.weight`); number += 1) {
    const layer = `encoder.layer.${number}`;
    const query = await linear(state, `${layer}.attention.self.query`);
    const key = await linear(state, `${layer}.attention.self.key`);
    const value = await linear(state, `${layer}.attention.self.value`);
    const attended = graph.op("com.microsoft.MultiHeadAttention", [query, key, value], { num_heads: heads });
    const mixed = await linear(attended, `${layer}.attention.output.dense`);
    state = await addAndNormalise(state, mixed, `${layer}.attention.output.LayerNorm`);
    const wide = graph.op("com.microsoft.Gelu", [await linear(state, `${layer}.intermediate.dense`)]);
    const narrow = await linear(wide, `${layer}.output.dense`);
    state = await addAndNormalise(state, narrow, `${layer}.output.LayerNorm`);
  }

  const mean = graph.op("ReduceMean", [state], { axes: [1], keepdims: 0 });
  graph.node("LpNormalization", [mean], ["vectors"], { axis: 1, p: 2 });
}
