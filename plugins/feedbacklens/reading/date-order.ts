import { InputError } from "@/server/runtime/contract";
import type { ReadingOptions } from "./options";

// A slip of the keyboard among many dates that agree does not reopen the question.
const DECISIVE_RATIO = 20;

interface Sighting {
  count: number;
  /** The first of them. */
  row: number;
  cell: string;
}

export type DateOrder =
  /** `matters` is false where both orders give the same dates. */
  | { settled: true; dayFirst: boolean; matters: boolean }
  | { settled: false; example: string; mixed: boolean };

/** What a column of dates shows of their order. */
export class DateEvidence {
  private readonly seen: Partial<Record<"day_first" | "month_first" | "either", Sighting>> = {};

  /** Takes the day that a cell gives when read each way. */
  add(dayFirst: number, monthFirst: number, row: number, cell: string): void {
    if (Object.is(dayFirst, monthFirst)) return;
    const fits = Number.isNaN(monthFirst) ? "day_first" : Number.isNaN(dayFirst) ? "month_first" : "either";
    this.seen[fits] ??= { count: 0, row, cell: cell.trim() };
    this.seen[fits].count += 1;
  }

  order(chosen: ReadingOptions["dateOrder"]): DateOrder {
    const { day_first, month_first, either } = this.seen;
    const example = either ?? day_first ?? month_first;
    if (!example) return { settled: true, dayFirst: chosen !== "month_first", matters: false };
    if (chosen) {
      const against = chosen === "day_first" ? month_first : day_first;
      if (against && !this.seen[chosen]) {
        throw new InputError(
          `The date "${against.cell}" in row ${against.row} cannot be read ${chosen.replace("_", " ")}. Choose the other date order.`,
        );
      }
      return { settled: true, dayFirst: chosen === "day_first", matters: true };
    }
    const [days, months] = [day_first?.count ?? 0, month_first?.count ?? 0];
    if (months > days * DECISIVE_RATIO) return { settled: true, dayFirst: false, matters: true };
    // Nobody writes the month first with full stops.
    if (days > months * DECISIVE_RATIO || (months === 0 && /^\d+\./.test(example.cell))) {
      return { settled: true, dayFirst: true, matters: true };
    }
    return { settled: false, example: example.cell, mixed: days > 0 };
  }
}
