/** A model that is on disk and ready. It is plain data, so it can be sent to a thread. */
export interface EmbedderFiles {
  /** Its name on Hugging Face. */
  name: string;
  family: "english" | "multilingual";
  folder: string;
}

/** Unit vectors, one after another: text `i` is at `i * dimensions`. */
export interface Embeddings {
  dimensions: number;
  data: Float32Array;
}

export interface Embedder extends EmbedderFiles {
  /** The same list of texts always gives the same vectors. */
  embed(texts: string[]): Promise<Embeddings>;
  /**
   * Each query's `k` nearest among `points` by cosine, nearest first: those of query `i` start at `i * k`.
   * With fewer points than `k`, the places left over hold -1 and -Infinity.
   */
  nearest(
    queries: Embeddings,
    points: Embeddings,
    k: number,
  ): Promise<{ indexes: Int32Array; cosines: Float32Array }>;
  close(): Promise<void>;
}
