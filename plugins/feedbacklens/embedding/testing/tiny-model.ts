import { createHash } from "node:crypto";
import { seededRandom } from "../../random";
import { DIMENSIONS, type Model } from "../models";

const WORDS = ["[UNK]", "[CLS]", "[SEP]", "login", "fails", "price", "high"];

/** A BERT of one layer with random weights, as its publisher's files and as a `Model` that pins them. */
export function tinyModel() {
  const shapes: Record<string, number[]> = {
    "embeddings.word_embeddings.weight": [WORDS.length, DIMENSIONS],
    "embeddings.position_embeddings.weight": [128, DIMENSIONS],
    "embeddings.token_type_embeddings.weight": [2, DIMENSIONS],
  };
  const layer = (names: string) => names.split(" ").map((name) => `encoder.layer.0.${name}`);
  const norms = ["embeddings.LayerNorm", ...layer("attention.output.LayerNorm output.LayerNorm")];
  const linears = layer(
    "attention.self.query attention.self.key attention.self.value attention.output.dense intermediate.dense output.dense",
  );
  for (const name of [...norms, ...linears]) {
    shapes[`${name}.weight`] = norms.includes(name) ? [DIMENSIONS] : [DIMENSIONS, DIMENSIONS];
    shapes[`${name}.bias`] = [DIMENSIONS];
  }
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const start = end;
    end += shape.reduce((a, b) => a * b, 4);
    return [name, { dtype: "F32", shape, data_offsets: [start, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const random = seededRandom();
  const numbers = Float32Array.from({ length: end / 4 }, () => random() - 0.5);
  const parts = [BigUint64Array.of(BigInt(header.length)).buffer, header, numbers.buffer];

  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    decoder: null,
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    },
  };
  const published = {
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "model.safetensors": Buffer.concat(parts.map((part) => Buffer.from(part))),
  };
  const files = Object.entries(published).map(([name, bytes]) => [
    name,
    { bytes: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") },
  ]);
  const model: Model = { name: "test/tiny", revision: "abc123", heads: 12, files: Object.fromEntries(files) };
  return { model, published };
}
