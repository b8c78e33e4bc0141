import { statesAnOpinion } from "../language/judge";
import type { Layout } from "../source-record";
import { BODY, isKnownHeading, TITLE } from "./headings";
import type { Dialect, TableRow } from "./records";
import { isValue } from "./values";

const HEADER_SEARCH_ROWS = 20;
const FOOTER_SEARCH_ROWS = 5;
const TOTAL =
  /^(?:(?:grand |sub)?totals?|sum|count|average|合计|总计|共计|平均)(?: \w+)?\s*(?:[:：]|$)|^(?:total|共)\s*\d/i;
const NOTICE =
  /^(?:```|# |(?:report )?(?:generated|exported|printed|downloaded)\b|source:|end of|page \d|\(?\d+ (?:rows?|records?)|导出|数据来源)/i;
const SECOND_HEADER = /^(?:response|open-ended response|other \(please specify\))$/i;

const isSentence = (cell: string) => !/[?？]/.test(cell) && cell.includes(" ") && statesAnOpinion(cell);
const filled = ({ cells }: TableRow) => cells.map((cell) => cell.trim()).filter(Boolean);

/** Tells the feedback from what exporters put around it: titles, header rows and footers. */
export function detectLayout(records: TableRow[], dialect: Dialect): Layout {
  const sizes = records
    .slice(0, 200)
    .map((record) => filled(record).length)
    .sort((a, b) => a - b);
  const usual = sizes[Math.floor(sizes.length * 0.75)] ?? 1;
  const { start, headers } = findHeaders(records, usual);
  const data = records.slice(start + headers.length);
  const [header] = headers;
  const names = new Set(headers.map((record) => filled(record).join("\n")));
  const repeats = data.filter((record) => names.has(filled(record).join("\n")));
  const widest = (rows: TableRow[]) => rows.reduce((most, { cells }) => Math.max(most, cells.length), 1);
  return {
    ...dialect,
    width: widest(header ? headers : data),
    headerRows: headers.map(({ row }) => row),
    firstDataRow: data[0]?.row ?? (records.at(-1)?.row ?? 0) + 1,
    skippedRows: [...new Set([...repeats, ...findFooters(data, header, usual)].map(({ row }) => row))],
  };
}

function findHeaders(records: TableRow[], usual: number): { start: number; headers: TableRow[] } {
  const opening = records.slice(0, HEADER_SEARCH_ROWS);
  const isWide = (record: TableRow) => filled(record).length >= Math.max(Math.min(2, usual), usual * 0.5);
  const firstWide = Math.max(0, opening.findIndex(isWide));
  // A row of values as wide as the table is feedback, and no header comes after that.
  const firstData = opening.findIndex(
    (record) => filled(record).length >= Math.max(3, usual) && filled(record).some(isValue),
  );
  // Below the first wide row, "complaint" beside a sentence is a label, not a heading.
  const isNamed = (names: string[], index: number) =>
    names.some(isKnownHeading) && !names.some(isValue) && (index === firstWide || !names.some(isSentence));
  const named = opening
    .slice(0, firstData === -1 ? 8 : firstData)
    .findIndex((record, index) => isWide(record) && isNamed(filled(record), index));
  const headerAt = (index: number) => isHeader(records[index], records.slice(index + 1, index + 50));
  const unnamed = [firstWide, ...(firstData > 1 ? [firstData - 1] : [])].find(headerAt);
  const start = named === -1 ? unnamed : named;
  if (start === undefined) return { start: firstWide, headers: [] };
  const [, second, third] = records.slice(start, start + 3);
  const isQualtrics = third?.cells.some((cell) => cell.startsWith('{"ImportId"'));
  const isSurveyMonkey = second?.cells.some((cell) => SECOND_HEADER.test(cell.trim()));
  return { start, headers: records.slice(start, start + (isQualtrics ? 3 : isSurveyMonkey ? 2 : 1)) };
}

function isHeader(record: TableRow | undefined, below: TableRow[]): boolean {
  if (!record) return false;
  const names = filled(record);
  if (names.some(isValue))
    return names.some(isKnownHeading) && names.filter(isValue).length < names.length / 2;
  const mostly = (column: number, test: (cell: string) => boolean) =>
    below.filter(({ cells }) => test(cells[column]?.trim() ?? "")).length > below.length * 0.5;
  if (record.cells.some((name, column) => name.trim() !== "" && mostly(column, isValue))) return true;
  const asks = (cell: string) => /[?？:：]$/.test(cell);
  const questionsBelow = below.flatMap(filled).filter(asks).length > below.length * 0.3;
  return names.every((name) =>
    asks(name) ? !questionsBelow : name.length <= 30 && name.split(" ").length <= 3 && !statesAnOpinion(name),
  );
}

function findFooters(data: TableRow[], header: TableRow | undefined, usual: number): TableRow[] {
  const isTextColumn = (column: number) => {
    const name = header?.cells[column] ?? "";
    return BODY.mentions(name) || TITLE.mentions(name);
  };
  const isFooter = (record: TableRow) => {
    const [first = "", ...rest] = filled(record);
    const labelled = TOTAL.test(first) || NOTICE.test(first);
    if (labelled && !statesAnOpinion(first) && rest.every((cell) => isValue(cell) || cell.startsWith("=")))
      return true;
    // A lone remark in a column that otherwise holds dates or ids.
    const column = record.cells.findIndex((cell) => cell.trim() !== "");
    const above = data.slice(0, 20).filter(({ cells }) => isValue(cells[column] ?? ""));
    return (
      usual >= 3 &&
      rest.length === 0 &&
      !isValue(first) &&
      !isTextColumn(column) &&
      above.length > Math.min(20, data.length) / 2
    );
  };
  const last = data.slice(-FOOTER_SEARCH_ROWS);
  return last.slice(last.findLastIndex((record) => !isFooter(record)) + 1);
}
