import type { Finding } from "@/server/runtime/contract";
import { type Analysis, ROWS_PATH } from "../documents";
import { isTextOf, type Line } from "../publishing/rows-file";
import type { FeedbackRow } from "../reading/feedback";
import { differences, repeated } from "./differences";

/** Every data row of the source has one line, which holds what the source holds. */
export function checkRows(lines: Line[], rows: FeedbackRow[], { themes, evidence }: Analysis): Finding[] {
  const sourceRows = new Map(rows.map((row) => [row.row, row]));
  const listed = new Set(lines.map(({ row }) => row));
  const themeIds = new Set(themes.map(({ id }) => id));
  const quoteIds = new Map(evidence.map(({ row, id }) => [row, id]));
  const about = (row: number, problem: string, themeId?: string): Finding => ({
    document: ROWS_PATH,
    subject: quoteIds.get(row) ?? themeId,
    message: `Row ${row} ${problem}.`,
  });
  return [
    ...rows.filter(({ row }) => !listed.has(row)).map(({ row }) => about(row, "of the source has no line")),
    ...repeated(lines.map(({ row }) => row)).map((row) => about(row, "has more than one line")),
    ...lines.flatMap((line) => [
      ...lineProblems(line, sourceRows.get(line.row)).map((problem) =>
        about(line.row, problem, line.themeIds[0]),
      ),
      ...line.themeIds
        .filter((id) => !themeIds.has(id))
        .map((id) => ({
          ...about(line.row, `names the theme ${id}, which the analysis does not have`),
          subject: id,
        })),
    ]),
  ];
}

function lineProblems(line: Line, source: FeedbackRow | undefined): string[] {
  if (!source) return ["is no data row of the source"];
  const outcome =
    source.text === "" && !source.unreadable ? "empty" : line.themeIds.length > 0 ? "themed" : "unthemed";
  const fits = line.outcome === outcome || (line.outcome === "failed" && outcome === "unthemed");
  return [
    ...(isTextOf(line.text, source.text) ? [] : ["has other text than the source"]),
    ...(fits && (outcome === "themed" || line.themeIds.length === 0)
      ? []
      : [`is marked ${line.outcome}, which its text and themes do not bear out`]),
    ...differences(line, { rating: source.rating, date: source.date }, "the source").map(
      (difference) => `differs: its ${difference}`,
    ),
  ];
}
