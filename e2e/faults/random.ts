import { createHash } from "node:crypto";

/** The same numbers for the same names, whatever else draws some meanwhile. */
export class Random {
  private drawn = 0;

  constructor(private readonly name: string) {}

  of(name: string | number): Random {
    return new Random(`${this.name}/${name}`);
  }

  /** From `least`, and below `limit`. */
  between(least: number, limit: number): number {
    const fraction =
      createHash("sha256")
        .update(`${this.name} ${this.drawn++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32;
    return least + Math.floor(fraction * (limit - least));
  }

  percent(chance: number): boolean {
    return this.between(0, 100) < chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.between(0, items.length)];
    if (item === undefined) throw new Error("There is nothing to pick from.");
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length), 1));
  }
}
