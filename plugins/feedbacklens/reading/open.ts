import { InputError, type Source } from "@/server/runtime/contract";
import { UnclosedQuoteError } from "./delimited";
import type { Format, Grid } from "./grid";
import { BODY } from "./headings";
import { LIMITS, MEGABYTE, tooMany } from "./limits";
import type { ReadingOptions } from "./options";
import { surveyTable, type Table } from "./table";
import { proposeTextColumns } from "./text-columns";
import { guessTextFormat, textGrid } from "./text-file";
import { isWorkbook, readWorkbook } from "./workbook";

export interface OpenFile {
  table: Table;
  /** A workbook's sheets that hold anything. */
  sheets: string[];
}

/** Works out the file's format, and hands it to `use`, which may be called again with a second reading of its quotes. */
export async function withFile<Result>(
  source: Source,
  options: ReadingOptions,
  use: (file: OpenFile) => Promise<Result>,
): Promise<Result> {
  if (source.bytes.length > LIMITS.megabytes * MEGABYTE) throw tooMany("MB", LIMITS.megabytes);
  if (isWorkbook(source)) return use(await openWorkbook(source, options));
  const format = guessTextFormat(source, options.encoding);
  const open = async (grid: Grid) => ({ table: await surveyTable(grid, options.headerRow), sheets: [] });
  try {
    return await use(await open(textGrid(source, format)));
  } catch (error) {
    // People type lists, and many programs write tab-separated text, with no quoting at all.
    const mayBeUnquoted =
      format.delimiter === "\t" || (format.delimiter === null && !/\.csv$/i.test(source.name));
    if (!(error instanceof UnclosedQuoteError && mayBeUnquoted)) throw error;
    // Then every line is a whole row.
    const file = await open(textGrid(source, { ...format, quoted: false }));
    if (file.table.head.some(({ cells }) => cells.length !== file.table.layout.width)) throw error;
    return use(file);
  }
}

/** The grid in a format that is already known. */
export async function gridOf(source: Source, format: Format): Promise<Grid> {
  if (format.sheet === null) return textGrid(source, format);
  return sheetNamed(await readWorkbook(source), format.sheet, source);
}

async function openWorkbook(source: Source, options: ReadingOptions): Promise<OpenFile> {
  const grids = await readWorkbook(source);
  const surveyed = [];
  for (const grid of grids) surveyed.push({ grid, table: await surveyTable(grid, undefined) });
  const used = surveyed.filter(({ table }) => table.columns.length > 0);
  const likeliest = used
    .map(({ grid, table }) => ({ grid, merits: [Number(!grid.hidden), ...meritsOf(table)] }))
    .sort((a, b) => b.merits.map((merit, at) => merit - (a.merits[at] ?? 0)).find(Boolean) ?? 0)[0]?.grid;
  const grid = options.sheet === undefined ? likeliest : sheetNamed(grids, options.sheet, source);
  if (!grid) throw new InputError(`${source.name} is empty. Choose a file that has feedback in it.`);
  return {
    table: await surveyTable(grid, options.headerRow),
    sheets: used.flatMap(({ grid }) => grid.format.sheet ?? []),
  };
}

/** What makes a sheet the one with the feedback, the weightiest first. */
function meritsOf({ columns, head, done, layout }: Table): number[] {
  const texts = proposeTextColumns(columns, done < 1);
  const isTable =
    layout.headerRows.length > 0 && (columns.length > 2 || texts.some(({ name }) => BODY.mentions(name)));
  return [Number(texts.length > 0), Number(isTable), head.length / done];
}

function sheetNamed<Sheet extends Grid>(grids: Sheet[], wanted: string, { name }: Source): Sheet {
  const found =
    grids.find(({ format }) => format.sheet === wanted) ??
    grids.find(({ format }) => format.sheet?.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (found) return found;
  const names = grids.map(({ format }) => format.sheet).join(", ");
  throw new InputError(`${name} has no sheet "${wanted}". Choose from: ${names}.`);
}
