import { InputError } from "@/server/runtime/contract";
import { isDate } from "./dates";
import type { GridRow } from "./grid";
import { BODY, isKnownHeading } from "./headings";
import { isBlank, isRemark, isValue } from "./values";

const SEARCH_ROWS = 20;
const SECOND_HEADER = /^(?:response|open-ended response|other \(please specify\))$/i;
const UNIT = /^[([].*[)\]]$/;
const SURVEY_QUESTION =
  /\b(?:(?:can|could|should|might) we|(?:do|would) you (?:like|think|have any)|anything else|any other|your (?:score|rating|experience|feedback))\b.*[?:]$|[您你].*(?:建议|意见).*[?？]$/i;

const isSentence = (cell: string) => !/[?？]/.test(cell) && cell.includes(" ") && isRemark(cell);
export const filled = ({ cells }: GridRow) => cells.map((cell) => cell.trim()).filter(Boolean);

/** How many cells a row of this table tends to fill. */
export function usualFill(records: GridRow[]): number {
  const sizes = records
    .slice(0, 200)
    .map((record) => filled(record).length)
    .sort((a, b) => a - b);
  return sizes[Math.floor(sizes.length * 0.75)] ?? 1;
}

/** The header's rows, and the place in `records` of the first row under them. `chosenRow` 0 says there is none. */
export function findHeader(
  records: GridRow[],
  chosenRow?: number,
): { headers: GridRow[]; dataStart: number } {
  if (chosenRow === 0) return { headers: [], dataStart: 0 };
  const usual = usualFill(records);
  const isWide = (record: GridRow) => filled(record).length >= Math.max(Math.min(2, usual), usual * 0.5);
  const opening = records.slice(0, SEARCH_ROWS);
  const firstWide = Math.max(0, opening.findIndex(isWide));
  const start = chosenRow === undefined ? guess() : records.findIndex(({ row }) => row === chosenRow);
  if (start === undefined) return { headers: [], dataStart: usual >= 3 ? firstWide : 0 };
  if (start === -1) throw new InputError(`Row ${chosenRow} is blank or too far down to be the header.`);
  const [, second, third] = records.slice(start, start + 3);
  const isQualtrics = third?.cells.some((cell) => cell.startsWith('{"ImportId"'));
  const hasSecond =
    second && (isSurveyMonkey(second) || isSubheader(second, records.slice(start + 2, start + 50)));
  const dataStart = start + (isQualtrics ? 3 : hasSecond ? 2 : 1);
  return { headers: records.slice(start, dataStart), dataStart };

  function guess(): number | undefined {
    // A row of values as wide as the table is feedback, and no header comes after that.
    const firstData = opening.findIndex(
      (record) => filled(record).length >= Math.max(3, usual) && filled(record).some(isValue),
    );
    // Below the first wide row, "complaint" beside a sentence is a label, not a heading.
    const isNamed = (names: string[], index: number) =>
      (usual === 1 ? names.some(BODY.is) || index === 0 : true) &&
      names.some(isKnownHeading) &&
      !names.some(isValue) &&
      (index === firstWide || !names.some(isSentence));
    const named = opening
      .slice(0, firstData === -1 ? 8 : firstData)
      .findIndex((record, index) => isWide(record) && isNamed(filled(record), index));
    if (named !== -1) return named;
    return [firstWide, ...(firstData > 1 ? [firstData - 1] : [])].find((index) =>
      isHeader(records[index], records.slice(index + 1, index + 50)),
    );
  }
}

export const isSurveyMonkey = ({ cells }: GridRow) =>
  cells.some((cell) => SECOND_HEADER.test(cell.trim())) && !cells.some(isDate);
const holdsValues = (rows: GridRow[], column: number) =>
  rows.filter(({ cells }) => isValue(cells[column]?.trim() ?? "")).length > rows.length * 0.5;

/** A rule, a row of units, or names under their groups' names: it has words where the rows below have values. */
function isSubheader(record: GridRow, below: GridRow[]): boolean {
  const names = filled(record);
  if (names.some((name) => isValue(name) || isSentence(name))) return false;
  if (names.length >= 2 && names.every((name) => /^:?-+:?$/.test(name))) return true;
  // With no feedback, id or date, a row of "-", "%" or "kg" above the numbers can only give their units.
  if (
    names.length > 0 &&
    record.cells.every((name, column) => name.trim() === "" || holdsValues(below, column))
  )
    return true;
  const labels = record.cells.filter((name, column) => !isBlank(name) && holdsValues(below, column));
  return labels.length >= 2 || labels.some((label) => isKnownHeading(label) || UNIT.test(label.trim()));
}

function isHeader(record: GridRow | undefined, below: GridRow[]): boolean {
  if (!record) return false;
  const names = filled(record);
  if (names.some(isValue))
    return names.some(isKnownHeading) && names.filter(isValue).length < names.length / 2;
  if (record.cells.some((name, column) => name.trim() !== "" && holdsValues(below, column))) return true;
  const isLabel = (name: string) => name.length <= 30 && name.split(" ").length <= 3 && !isRemark(name);
  // In a list of comments, "Dark mode" and "Why so slow?" are comments too.
  if (names.length === 1) {
    return names.every(
      (name) =>
        SURVEY_QUESTION.test(name.slice(0, 300)) ||
        /^(?:[a-z]+(?:_[a-z\d]+)+|q\d+)$/i.test(name) ||
        (isLabel(name) && BODY.mentions(name.split(" ").at(-1) ?? "")),
    );
  }
  const asks = (cell: string) => /[?？:：]$/.test(cell);
  const questionsBelow = below.flatMap(filled).filter(asks).length > below.length * 0.3;
  return names.every((name) => (asks(name) ? !questionsBelow : isLabel(name)));
}
