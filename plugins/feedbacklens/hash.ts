/** FNV-1a, a unit at a time, so that a loop over a million rows need make no strings. */
export const FNV_START = 0x811c9dc5 | 0;

export const fnv = (hash: number, unit: number) => Math.imul(hash ^ unit, 0x01000193);

/** A 52-bit hash of the units added to it. Among a million texts, 32 bits would confuse a hundred pairs. */
export class WideHash {
  private low = FNV_START;
  private high = 0;

  add(unit: number): void {
    this.low = fnv(this.low, unit);
    this.high = Math.imul(this.high + unit, 0x5bd1e995) ^ (this.high >>> 15);
  }

  get value(): number {
    return (this.high >>> 12) * 2 ** 32 + (this.low >>> 0);
  }
}
