import { InputError } from "@/server/runtime/contract";
import type { SourceRecord } from "../source-record";
import { BODY, DATE, LATER_DATE, NOT_FEEDBACK, RATING, TITLE, TRANSLATION } from "./headings";
import { columnIndex, columnLetter, type Table } from "./table";
import { isBlank, isValue, parseDate, parseNumber } from "./values";

const SAMPLE_CELLS = 1_000;

export interface Column {
  column: string;
  name: string;
  /** Cells that are not blank, from all over the file. */
  sample: string[];
}

export function describeColumns({ names, rows }: Table): Column[] {
  return names.map((name, index) => {
    const cells = cellsOf(rows, index);
    const step = Math.ceil(cells.length / SAMPLE_CELLS);
    return { column: columnLetter(index), name, sample: cells.filter((_, at) => at % step === 0) };
  });
}

function cellsOf(rows: Table["rows"], index: number): string[] {
  return rows.map(({ cells }) => cells[index]?.trim() ?? "").filter((cell) => !isBlank(cell));
}

export function columnLabel({ column, name }: { column: string; name: string }): string {
  return name ? `${column} (${name.length > 60 ? `${name.slice(0, 60)}…` : name})` : column;
}

function share(cells: string[], test: (cell: string) => boolean): number {
  return cells.filter(test).length / Math.max(1, cells.length);
}

/** Chinese and Japanese have no spaces, and a word to about two characters. */
function wordCount(cell: string): number {
  const text = cell.slice(0, 300);
  const unspaced = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu)?.length ?? 0;
  return unspaced / 2 + text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
}

const isMachineText = (cell: string) =>
  /^(?:https?:\/\/\S+$|[[{]\s*["'{]|\S+@\S+$|[\w-]{16,}$)/.test(cell.slice(0, 500)) || isValue(cell);
// "How could we improve the status page?" is a question, whatever words it holds.
const isQuestion = (name: string) => /[?？]/.test(name) || wordCount(name) >= 6;

/** Several boxes ticked in one cell make long text out of few distinct parts. */
function variety(sample: string[]): number {
  const parts = sample.flatMap((cell) => cell.split(/[;,|]/).map((part) => part.trim()));
  return new Set(parts).size / Math.min(parts.length, 200);
}

/** The columns that hold customers' own words. */
export function proposeTextColumns(columns: Column[]): Column[] {
  const written = columns.filter(
    ({ name, sample }) =>
      sample.length > 0 &&
      share(sample, isMachineText) < 0.5 &&
      (isQuestion(name) ||
        !(
          NOT_FEEDBACK.mentions(name) ||
          DATE.mentions(name) ||
          (RATING.is(name) && share(sample, (cell) => parseNumber(cell) !== null) > 0.5)
        )),
  );
  const isProse = ({ sample }: Column) =>
    share(sample, (cell) => wordCount(cell) >= 4) >= 0.25 && variety(sample) >= 0.4;
  const originals = written.filter(({ name }) => !TRANSLATION.mentions(name));
  const candidates = originals.some((column) => BODY.mentions(column.name) || isProse(column))
    ? originals
    : written;
  const named = candidates.filter(
    (column) =>
      BODY.is(column.name) || ((BODY.mentions(column.name) || isQuestion(column.name)) && isProse(column)),
  );
  const isTitle = ({ name, sample }: Column) =>
    TITLE.mentions(name) && !isQuestion(name) && variety(sample) >= 0.3;
  const bodies =
    named.length > 0 ? named : candidates.filter((column) => !isTitle(column) && isProse(column));
  const chosen = candidates.filter((column) => bodies.includes(column) || isTitle(column));
  if (chosen.length > 0) return titlesFirst(withoutCopies(chosen));
  // With one column of words and nothing else, there is nothing to mistake it for.
  return columns.filter(({ sample }) => sample.length > 0).length === 1 ? written : [];
}

function titlesFirst(columns: Column[]): Column[] {
  return columns.toSorted((a, b) => Number(TITLE.is(b.name)) - Number(TITLE.is(a.name)));
}

function withoutCopies(columns: Column[]): Column[] {
  const texts = columns.map(({ sample }) => sample.join("\n"));
  return columns.filter((_, index) => texts.indexOf(texts[index] ?? "") === index);
}

/** Each entry is a column's letter or its header. The form sends capital letters, so those come first. */
export function resolveTextColumns(columns: Column[], wanted: string[]): Column[] {
  const chosen = wanted.flatMap((entry) => {
    const key = entry.trim().toLowerCase();
    const byLetter = columns.filter(({ column }) => column === entry.trim());
    const byName = columns.filter(({ name }) => name !== "" && name.toLowerCase() === key);
    const found = [byLetter, byName, columns.filter(({ column }) => column.toLowerCase() === key)].find(
      (list) => list.length > 0,
    );
    if (found) return found;
    throw new InputError(`The file has no column "${entry}". Choose from: ${listColumns(columns)}.`);
  });
  return titlesFirst(columns.filter((column) => chosen.includes(column)));
}

export function listColumns(columns: Column[]): string {
  return columns.slice(0, 30).map(columnLabel).join(", ") + (columns.length > 30 ? ", …" : "");
}

export function findRatingColumn(columns: Column[]): SourceRecord["ratingColumn"] {
  const candidates = columns.filter(
    ({ name }) => RATING.mentions(name) && !/sentiment|confidence|count|helpful/i.test(name),
  );
  for (const { column, name, sample } of candidates) {
    const values = sample
      .map(parseNumber)
      .filter((value) => value !== null)
      .sort((a, b) => a - b);
    const top = values[Math.floor(values.length * 0.99)];
    if (
      top === undefined ||
      values.length < sample.length * 0.7 ||
      values.some((value) => value > 0 && value < 0.5)
    )
      continue;
    if (top <= 10) return { column, name, scale: top <= 5 && !/nps/i.test(name) ? 5 : 10, divisor: 1 };
    if (top <= 50 && values.every((value) => value % 5 === 0)) return { column, name, scale: 5, divisor: 10 };
  }
  return null;
}

/** Where every date could be read day first or month first, there is no date column, and a note says why. */
export function findDateColumn(
  columns: Column[],
  table: Table,
): { dateColumn: SourceRecord["dateColumn"]; note?: string } {
  const isDate = (cell: string) => (parseDate(cell, true) ?? parseDate(cell, false)) !== null;
  const found = columns
    .filter(({ name }) => !/repl(y|ied)|birth|version|回复|版本/i.test(name))
    // A bare number is a date only under a name that says so.
    .filter(
      ({ name, sample }) =>
        share(
          sample,
          (cell) =>
            isDate(cell) &&
            (DATE.mentions(name) || (/\d{4}\D|\D\d{4}|\//.test(cell) && Number.isNaN(Number(cell)))),
        ) >= 0.7,
    )
    .sort((a, b) => Number(LATER_DATE.mentions(a.name)) - Number(LATER_DATE.mentions(b.name)))[0];
  if (!found) return { dateColumn: null };
  const { column, name } = found;
  const readings = cellsOf(table.rows, columnIndex(column)).map((cell) => ({
    cell,
    dayFirst: parseDate(cell, true),
    monthFirst: parseDate(cell, false),
  }));
  const dayFirst = readings.some((reading) => reading.dayFirst && !reading.monthFirst);
  const monthFirst = readings.some((reading) => reading.monthFirst && !reading.dayFirst);
  const unclear = readings.find(
    (reading) => reading.dayFirst && reading.monthFirst && reading.dayFirst !== reading.monthFirst,
  );
  // Nobody writes the month first with full stops.
  if (unclear && dayFirst === monthFirst && !/^\d+\./.test(unclear.cell)) {
    const note = `Dates are left out: column ${columnLabel(found)} does not show whether "${unclear.cell}" has the day or the month first. Write them as YYYY-MM-DD to include them.`;
    return { dateColumn: null, note };
  }
  return { dateColumn: { column, name, dayFirst: !monthFirst } };
}
