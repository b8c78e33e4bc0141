import type { Percentiles } from "../shapes/statistics";

/** By nearest rank, so each is the time of a run that can be opened. It reorders the values. */
export function percentilesOf(values: Float64Array): Percentiles | null {
  if (values.length === 0) return null;
  let settled = 0;
  const at = (percent: number) => {
    const rank = Math.ceil((percent * values.length) / 100) - 1;
    select(values, rank, settled);
    settled = rank;
    return values[rank] ?? 0;
  };
  return { p50: at(50), p95: at(95), p99: at(99) };
}

/** Hoare's selection: puts the value of this rank in its place and none smaller after it, in a fraction of a sort's time. */
function select(values: Float64Array, rank: number, from: number): void {
  for (let [low, high] = [from, values.length - 1]; low < high; ) {
    const pivot = values[rank] ?? 0;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] ?? pivot) < pivot) left += 1;
      while ((values[right] ?? pivot) > pivot) right -= 1;
      if (left > right) break;
      const moved = values[left] ?? 0;
      values[left++] = values[right] ?? 0;
      values[right--] = moved;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
}
