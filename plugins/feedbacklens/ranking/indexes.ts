// Sets of rows are ascending arrays of their indexes.

/** As `filter`, which would first collect the indexes in an ordinary array. */
export function where(indexes: Uint32Array, test: (index: number) => boolean): Uint32Array {
  const kept = new Uint32Array(indexes.length);
  let size = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    const index = indexes[at] ?? 0;
    if (test(index)) kept[size++] = index;
  }
  return size > kept.length / 2 ? kept.subarray(0, size) : kept.slice(0, size);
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

/** The known values of a column in these rows, ascending. */
export function sortedValues(column: Float64Array, indexes: Uint32Array): Float64Array {
  const values = new Float64Array(indexes.length);
  let size = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    const value = column[indexes[at] ?? 0] ?? Number.NaN;
    if (!Number.isNaN(value)) values[size++] = value;
  }
  return values.subarray(0, size).sort();
}

/** Those of the ascending days that are not after `last`. */
export function upTo(days: Float64Array, last: number): Float64Array {
  return days.subarray(0, countBelow(days, last + 1));
}

/** As `where` with a test of a column's range. It is the commonest test, and several times quicker inline. */
export function between(column: Float64Array, from: number, to: number, indexes: Uint32Array): Uint32Array {
  const kept = new Uint32Array(indexes.length);
  let size = 0;
  for (let at = 0; at < indexes.length; at += 1) {
    const index = indexes[at] ?? 0;
    const value = column[index] ?? Number.NaN;
    if (value >= from && value <= to) kept[size++] = index;
  }
  return size > kept.length / 2 ? kept.subarray(0, size) : kept.slice(0, size);
}
