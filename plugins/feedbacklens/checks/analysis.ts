import type { Finding } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, type Evidence, ROWS_PATH } from "../documents";
import { accountFor, commonestKind, figuresOf, linesByTheme } from "../publishing/figures";
import type { Line } from "../publishing/rows-file";
import type { FeedbackRow } from "../reading/feedback";
import { differences, repeated } from "./differences";

/** Every quote against its cell, and every figure against the lines. */
export function checkAnalysis(analysis: Analysis, lines: Line[], rows: FeedbackRow[]): Finding[] {
  const { themes, evidence, totals, accounting } = analysis;
  const sourceRows = new Map(rows.map((row) => [row.row, row]));
  const linesOf = linesByTheme(lines);
  const about = (noun: string, subject: string, problems: string[]) =>
    problems.map((problem) => ({
      document: ANALYSIS_PATH,
      subject,
      message: `${noun} ${subject}: ${problem}.`,
    }));
  return [
    ...repeated([...themes, ...evidence].map(({ id }) => id)).flatMap((id) =>
      about("The id", id, ["it is used twice"]),
    ),
    ...evidence.flatMap((quote) => about("Quote", quote.id, quoteProblems(quote, sourceRows.get(quote.row)))),
    ...themes.flatMap((theme) => {
      const own = linesOf([theme.id]);
      const figures = figuresOf(own);
      return about("Theme", theme.id, [
        ...differences(theme, { ...figures, kind: commonestKind(figures) }, ROWS_PATH),
        ...citationProblems(theme.evidenceIds, evidence, own),
      ]);
    }),
    ...about("The file's", "totals", differences(totals, figuresOf(lines), ROWS_PATH)),
    ...about("The file's", "accounting", differences(accounting, accountFor(lines, themes), ROWS_PATH)),
  ];
}

function quoteProblems(evidence: Evidence, source: FeedbackRow | undefined): string[] {
  const { row, column, start, quote } = evidence;
  const cell = source?.cells.find((candidate) => candidate.column === column);
  if (!source || !cell) return [`cell ${column}${row} of the source holds no feedback`];
  return [
    ...(cell.text.startsWith(quote, start)
      ? []
      : [`cell ${column}${row} of the source does not hold these words at offset ${start}`]),
    ...differences(evidence, { rating: source.rating, date: source.date }, "the source"),
  ];
}

export function citationProblems(ids: string[], evidence: Evidence[], own: Line[]): string[] {
  return ids.flatMap((id) => {
    const cited = evidence.find((quote) => quote.id === id);
    if (!cited) return [`it cites ${id}, which is not among the evidence`];
    return own.some(({ row }) => row === cited.row)
      ? []
      : [`it cites ${id}, from row ${cited.row}, which is not one of its rows`];
  });
}
