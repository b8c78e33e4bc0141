import { HAN } from "../language/words";

/** Weights by feature number, of unit length. */
export type Vector = Map<number, number>;

// Spelling is the weaker witness: it is there to bring "upload" and "uplod" together.
const SPELLING_WEIGHT = 0.6;

export function normalise(vector: Vector, length = 1): Vector {
  let squares = 0;
  for (const weight of vector.values()) squares += weight * weight;
  const factor = squares > 0 ? length / Math.sqrt(squares) : 0;
  for (const [feature, weight] of vector) vector.set(feature, weight * factor);
  return vector;
}

export function dot(short: Vector, long: Vector): number {
  let sum = 0;
  for (const [feature, weight] of short) sum += weight * (long.get(feature) ?? 0);
  return sum;
}

export function sum(vectors: Vector[]): Vector {
  const total: Vector = new Map();
  for (const vector of vectors) {
    for (const [feature, weight] of vector) total.set(feature, (total.get(feature) ?? 0) + weight);
  }
  return total;
}

export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function wordFeatures(terms: string[]): string[] {
  const pairs = terms.flatMap((term, at) =>
    terms
      .slice(at + 1, at + (HAN.test(term) ? 1 : 3))
      .filter((other) => other !== term)
      .map((other) => (term < other ? `${term} ${other}` : `${other} ${term}`)),
  );
  return [...new Set([...terms, ...pairs])];
}

function spellingFeatures(terms: string[]): string[] {
  const pieces = terms.flatMap((term) =>
    HAN.test(term)
      ? [...term]
      : Array.from({ length: term.length - 1 }, (_, at) => ` ${term} `.slice(at, at + 4)),
  );
  return [...new Set(pieces)].map((piece) => `~${piece}`);
}

export function countFeatures(sample: string[][]): Map<string, number> {
  return tally(sample.flatMap((terms) => [...wordFeatures(terms), ...spellingFeatures(terms)]));
}

/** TF-IDF over words, word pairs and spelling, learnt from a sample and good for any text. */
export function fitVectoriser(
  sample: string[][],
  emphasis: (feature: string) => number,
): (terms: string[]) => Vector {
  const counts = countFeatures(sample);
  const rarity = (count: number) => 1 + Math.log((1 + sample.length) / (1 + count));
  const known = new Map(
    [...counts]
      .filter(([, count]) => count >= 2)
      .map(([name, count], id) => [name, [id, rarity(count) * emphasis(name)] as const]),
  );
  const block = (names: string[], length: number) =>
    normalise(new Map(names.map((name) => known.get(name)).filter((entry) => entry !== undefined)), length);
  return (terms) =>
    normalise(
      new Map([...block(wordFeatures(terms), 1), ...block(spellingFeatures(terms), SPELLING_WEIGHT)]),
    );
}

/** Returns a function that gives a vector's cosine with each of these, through an inverted index. */
export function indexVectors(vectors: Vector[]): (query: Vector) => Float32Array {
  const postings = new Map<number, { owners: number[]; weights: number[] }>();
  vectors.forEach((vector, owner) => {
    for (const [feature, weight] of vector) {
      const posting = postings.get(feature) ?? { owners: [], weights: [] };
      posting.owners.push(owner);
      posting.weights.push(weight);
      postings.set(feature, posting);
    }
  });
  return (query) => {
    const cosines = new Float32Array(vectors.length);
    for (const [feature, weight] of query) {
      const { owners, weights } = postings.get(feature) ?? { owners: [], weights: [] };
      for (let at = 0; at < owners.length; at++) {
        const owner = owners[at] ?? 0;
        cosines[owner] = (cosines[owner] ?? 0) + weight * (weights[at] ?? 0);
      }
    }
    return cosines;
  };
}
