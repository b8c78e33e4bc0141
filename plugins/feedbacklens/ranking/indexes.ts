// Sets of rows are ascending arrays of their indexes.

/** As `filter`, which would first collect the indexes in an ordinary array. */
export function where(indexes: Uint32Array, test: (index: number) => boolean): Uint32Array {
  const kept = new Uint32Array(indexes.length);
  const size = keep(indexes, test, kept);
  return size > kept.length / 2 ? kept.subarray(0, size) : kept.slice(0, size);
}

// V8 compiles a long loop while it first runs, and throws that away on each call that reaches untried code after it.
function keep(indexes: Uint32Array, test: (index: number) => boolean, kept: Uint32Array): number {
  let size = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    const index = indexes[at] ?? 0;
    if (test(index)) kept[size++] = index;
  }
  return size;
}

export function allIndexes(count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => index);
}

export function union(sets: Uint32Array[]): Uint32Array {
  const all = new Uint32Array(sets.reduce((size, set) => size + set.length, 0));
  let size = 0;
  for (const set of sets) {
    all.set(set, size);
    size += set.length;
  }
  let last = -1;
  return where(all.sort(), (index) => {
    const isNew = index !== last;
    last = index;
    return isNew;
  });
}

/** How many of the ascending values are below `limit`. */
export function countBelow(sorted: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function has(indexes: Uint32Array, index: number | undefined): boolean {
  return index !== undefined && indexes[countBelow(indexes, index)] === index;
}

/** The known days in these rows, ascending. They are sorted as integers, which is several times quicker. */
export function sortedDays(column: Float64Array, indexes: Uint32Array): Float64Array {
  const days = new Int32Array(indexes.length);
  return new Float64Array(days.subarray(0, copyKnown(column, indexes, days)).sort());
}

function copyKnown(column: Float64Array, indexes: Uint32Array, into: Int32Array): number {
  let size = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    const value = column[indexes[at] ?? 0] ?? Number.NaN;
    if (!Number.isNaN(value)) into[size++] = value;
  }
  return size;
}

/** Those of the ascending days that are not after `last`. */
export function upTo(days: Float64Array, last: number): Float64Array {
  return days.subarray(0, countBelow(days, last + 1));
}
