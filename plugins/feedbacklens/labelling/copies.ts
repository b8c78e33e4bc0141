import { ownWordsOf } from "../language";
import { known, type Rows } from "../rows/rows";
import { featuresOf, mix } from "./features";

const LEAST_ROWS = 5;
/** About ten words. Many people write "can't log in since the update"; nobody writes this much alike by chance. */
const LEAST_FEATURES = 24;
const LEAST_OVERLAP = 0.7;
const WITHIN_DAYS = 14;
// MinHash. Texts that overlap by 0.8 agree on a band's three hashes half of the time, and there are three bands.
const BANDS = 3;
const HASHES = 3;

/** Groups of rows, by index, that repeat nearly the same long text within two weeks, or without dates. */
export function findCopies(rows: Rows, candidates: Uint32Array): number[][] {
  const groupOf = new Map<number, Set<number>>();
  for (const band of signatures(rows, candidates)) {
    for (const [first = 0, ...others] of sharingASignature(band)) {
      const group = groupOf.get(first) ?? new Set([first]);
      const wording = featuresOf(ownWordsOf(rows, first));
      for (const index of [first, ...others]) {
        if (!groupOf.has(index) && overlap(wording, featuresOf(ownWordsOf(rows, index))) >= LEAST_OVERLAP) {
          groupOf.set(index, group.add(index));
        }
      }
    }
  }
  return [...new Set(groupOf.values())]
    .map((group) => densest(rows, [...group]))
    .filter(({ length }) => length >= LEAST_ROWS);
}

/** For each band, pairs of a row's index and its signature, sorted by signature. */
function signatures(rows: Rows, candidates: Uint32Array): Uint32Array[] {
  const bands = Array.from({ length: BANDS }, () => new Uint32Array(candidates.length * 2));
  let length = 0;
  for (const index of candidates) {
    const features = [...featuresOf(ownWordsOf(rows, index))];
    if (features.length < LEAST_FEATURES) continue;
    for (const [at, band] of bands.entries()) {
      let signature = 0;
      for (let seed = at * HASHES; seed < (at + 1) * HASHES; seed += 1) {
        let least = 2 ** 31 - 1;
        for (const feature of features) least = Math.min(least, mix(seed, feature));
        signature = mix(signature, least);
      }
      band[length] = index;
      band[length + 1] = signature;
    }
    length += 2;
  }
  // As one little-endian number, a pair has its signature in the high half.
  return bands.map(
    (band) => new Uint32Array(new BigUint64Array(band.buffer, 0, length / 2).sort().buffer, 0, length),
  );
}

function* sharingASignature(pairs: Uint32Array): Generator<number[]> {
  let run: number[] = [];
  for (let at = 0; at < pairs.length; at += 2) {
    run.push(pairs[at] ?? 0);
    if (pairs[at + 1] === pairs[at + 3]) continue;
    if (run.length >= LEAST_ROWS / 2) yield run;
    run = [];
  }
}

function overlap(a: Set<number>, b: Set<number>): number {
  let shared = 0;
  for (const feature of a) if (b.has(feature)) shared += 1;
  return shared / (a.size + b.size - shared);
}

/** The whole group if most of it falls within one window, and otherwise none: that is a stock phrase. */
function densest(rows: Rows, group: number[]): number[] {
  const days = group.map((index) => known(rows.day, index) ?? 0).sort((a, b) => a - b);
  const half = Math.floor(days.length / 2);
  return days.some((day, at) => (days[at + half] ?? Number.POSITIVE_INFINITY) - day < WITHIN_DAYS)
    ? group
    : [];
}
