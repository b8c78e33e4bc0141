import { expect } from "vitest";
import { dateOf } from "../../days";
import { categoryAt } from "../../rows/columns";
import { pack } from "../../rows/pack";
import { known, meaningOf, type Rows, textOf, unpackRows } from "../../rows/rows";
import { sourceOf } from "../../testing/rows";
import { readRows, rereadRows } from "..";
import type { ReadingOptions } from "../options";

/** A file's rows as plain objects. It also asserts that reading it again from its stored record gives the same. */
export async function read(content: string | Uint8Array, options: ReadingOptions = {}, name?: string) {
  const source = sourceOf(content, name);
  const stored = unpackRows(pack(await readRows(source, options)));
  const rows = plain(stored);
  expect(plain(await rereadRows(source, stored.source))).toEqual(rows);
  return { source: stored.source, notes: stored.notes, rows };
}

function plain(rows: Rows) {
  return Array.from(rows.number, (row, index) => {
    const day = known(rows.day, index);
    return {
      row,
      text: textOf(rows, index),
      meaning: meaningOf(rows, index),
      unreadable: rows.unreadable[index] === 1,
      date: day === null ? null : dateOf(day),
      rating: known(rows.rating, index),
      votes: known(rows.votes, index),
      revenue: known(rows.revenue, index),
      customer: rows.customer[index],
      version: rows.version && categoryAt(rows.version, index),
      segments: rows.segments.map((segment) => categoryAt(segment, index)),
    };
  });
}
