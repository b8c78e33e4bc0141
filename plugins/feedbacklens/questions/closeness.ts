import type { Embedder } from "../embedding/embedder";
import { readableText } from "../language/words";

/** An embedder puts every short text, and every word that it does not know, near these. */
const EMPTY_TEXTS = [
  "ok",
  "well",
  "hmm",
  "that is it",
  "如题",
  "嗯",
  "好的",
  "继续",
  "加油",
  "就这样",
  "对了",
  "呃",
];
const MOST_EMPTY = 0.7;

type Vector = Float32Array;

const dot = (a: Vector, b: Vector) => a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/**
 * Gives texts' cosines with the topic, leaving out what either shares with saying nothing. Null if the
 * topic means nothing to the embedder, whose nearest texts would then be junk.
 */
export async function closenessTo(
  topic: string,
  embedder: Embedder,
): Promise<((texts: string[]) => Promise<number[]>) | null> {
  const vectorsOf = async (texts: string[]) => {
    const { data, dimensions } = await embedder.embed(texts.map(readableText));
    return texts.map((_, at) => data.subarray(at * dimensions, (at + 1) * dimensions));
  };
  const empties = EMPTY_TEXTS.filter((text) => embedder.family === "multilingual" || /^[a-z]/.test(text));
  const [wanted = new Float32Array(), ...others] = await vectorsOf([topic, ...empties]);
  const empty = unit(wanted.map((_, at) => others.reduce((sum, vector) => sum + (vector[at] ?? 0), 0)));
  if (dot(wanted, empty) > MOST_EMPTY) return null;

  const meaningOf = (vector: Vector) => {
    const shared = dot(vector, empty);
    return unit(vector.map((value, at) => value - shared * (empty[at] ?? 0)));
  };
  const meant = meaningOf(wanted);
  return async (texts) => (await vectorsOf(texts)).map((vector) => dot(meaningOf(vector), meant));
}
