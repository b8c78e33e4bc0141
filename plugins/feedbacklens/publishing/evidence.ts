import { dateOf } from "../days";
import type { Evidence } from "../documents";
import type { Quote } from "../draft";
import { indexOfRow, known, type Rows } from "../rows/rows";

/** What the source says beside a quote. */
export function factsOfRow(rows: Rows, index: number): Pick<Evidence, "rating" | "date" | "votes"> {
  const day = known(rows.day, index);
  return {
    rating: known(rows.rating, index),
    date: day === null ? null : dateOf(day),
    votes: known(rows.votes, index),
  };
}

/** Gives each quote one id: E812 for the first from row 812, then E812-2. */
export class EvidenceList {
  readonly all: Evidence[] = [];

  constructor(private readonly rows: Rows) {}

  cite(quote: Quote): string {
    const fromRow = this.all.filter(({ row }) => row === quote.row);
    const same = fromRow.find((other) => other.column === quote.column && other.quote === quote.quote);
    if (same) return same.id;
    const id = fromRow.length === 0 ? `E${quote.row}` : `E${quote.row}-${fromRow.length + 1}`;
    this.all.push({ id, ...quote, ...factsOfRow(this.rows, indexOfRow(this.rows, quote.row) ?? -1) });
    return id;
  }
}
