import type { Finding } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, type Evidence } from "../documents";
import { factsOfRow } from "../publishing/evidence";
import { has } from "../ranking/indexes";
import { textAt } from "../rows/columns";
import { indexOfRow, type Rows } from "../rows/rows";
import { about, differences } from "./differences";

/** Every quote and translation against its cell. */
export function checkQuotes({ evidence }: Analysis, rows: Rows): Finding[] {
  return evidence.flatMap((quote) => about(ANALYSIS_PATH, "Quote", quote.id, quoteProblems(quote, rows)));
}

function quoteProblems(evidence: Evidence, rows: Rows): string[] {
  const { row, column, start, quote, translation } = evidence;
  const index = indexOfRow(rows, row);
  const at = rows.source.textColumns.findIndex((candidate) => candidate.column === column);
  const [cells, translations] = [rows.cells[at], rows.translations[at]];
  if (index === undefined || !cells) return [`cell ${column}${row} of the source holds no feedback`];
  return [
    ...(textAt(cells, index).startsWith(quote, start)
      ? []
      : [`cell ${column}${row} of the source does not hold these words at offset ${start}`]),
    ...(translation === null || (translations && textAt(translations, index).includes(translation))
      ? []
      : [`the source does not hold this translation of cell ${column}${row}`]),
    ...differences(evidence, factsOfRow(rows, index), "the source"),
  ];
}

/** Returns a function that says what is wrong with citing these quotes for these rows. */
export function citationChecker(
  { evidence }: Analysis,
  rows: Rows,
): (ids: string[], own: Uint32Array) => string[] {
  const rowOf = new Map(evidence.map(({ id, row }) => [id, row]));
  return (ids, own) =>
    ids.flatMap((id) => {
      const row = rowOf.get(id);
      if (row === undefined) return `it cites ${id}, which is not among the evidence`;
      return has(own, indexOfRow(rows, row))
        ? []
        : `it cites ${id}, from row ${row}, which is not one of its rows`;
    });
}
