import type { EmbedderFiles } from "./embedder";

export interface ModelFile {
  bytes: number;
  sha256: string;
}

/** A BERT sentence encoder on Hugging Face, whose vector is the mean of its tokens'. */
export interface Model {
  name: string;
  revision: string;
  heads: number;
  files: Record<typeof TOKENIZER_FILE | typeof SOURCE_FILE, ModelFile>;
}

export const TOKENIZER_FILE = "tokenizer.json";
export const SOURCE_FILE = "model.safetensors";
export const GRAPH_FILE = "model.onnx";
export const WEIGHTS_FILE = "weights.bin";

export const MODELS: Record<EmbedderFiles["family"], Model> = {
  english: {
    name: "sentence-transformers/all-MiniLM-L6-v2",
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    heads: 12,
    files: {
      [TOKENIZER_FILE]: {
        bytes: 466_247,
        sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
      },
      [SOURCE_FILE]: {
        bytes: 90_868_376,
        sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
      },
    },
  },
  multilingual: {
    name: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    heads: 12,
    files: {
      [TOKENIZER_FILE]: {
        bytes: 9_081_518,
        sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
      },
      [SOURCE_FILE]: {
        bytes: 470_641_600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
      },
    },
  },
};

/** Both models have vectors of this length. */
export const DIMENSIONS = 384;
