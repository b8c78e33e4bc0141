// How a file was read, so that a check reads it again without guessing. Views import this, so it needs Zod alone.
import { z } from "zod";

/** As a spreadsheet shows it: under a one-row header, the first feedback is row 2. */
export const rowNumberSchema = z.int().positive();
export const columnLetterSchema = z.string().regex(/^[A-Z]{1,3}$/);

const columnSchema = z.object({ column: columnLetterSchema, name: z.string() });

export const layoutSchema = z.object({
  /** A workbook has a sheet; a text file has an encoding, as iconv-lite names it. */
  sheet: z.string().nullable(),
  encoding: z.string().nullable(),
  /** Null in a workbook, and when each line is one cell. */
  delimiter: z.string().length(1).nullable(),
  /** False when a quotation mark is an ordinary character. */
  quoted: z.boolean(),
  /** Cells past this many belong to the last column, which an unquoted delimiter had split. */
  width: z.int().positive(),
  headerRows: z.array(rowNumberSchema),
  firstDataRow: rowNumberSchema,
  /** Repeated headers and footers. */
  skippedRows: z.array(rowNumberSchema),
});

export const sourceSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  textColumns: z.array(columnSchema).min(1),
  /** For each text column, the column that holds the exporter's translation of it. */
  translationColumns: z.array(columnSchema.nullable()),
  /** A rating is the cell's number over `divisor`, and is at most `scale`. */
  ratingColumn: columnSchema.extend({ scale: z.number(), divisor: z.number().positive() }).nullable(),
  /** `dayFirst` says how 01/02/2024 is read. */
  dateColumn: columnSchema.extend({ dayFirst: z.boolean() }).nullable(),
  /** Whether a date column was left out, since it could be read day first or month first. */
  ambiguousDates: z.boolean(),
  customerColumn: columnSchema.nullable(),
  versionColumn: columnSchema.nullable(),
  votesColumn: columnSchema.nullable(),
  /** `decimalMark` says how 1.234 and 1,234 are read. Any other mark there groups thousands. */
  revenueColumn: columnSchema.extend({ decimalMark: z.enum([".", ","]).nullable() }).nullable(),
  /** A row with one of the `staff` values here, in any case, is the company's message and has no text. */
  authorTypeColumn: columnSchema.extend({ staff: z.array(z.string()) }).nullable(),
  segmentColumns: z.array(columnSchema),
  layout: layoutSchema,
});

export type NamedColumn = z.infer<typeof columnSchema>;
export type Layout = z.infer<typeof layoutSchema>;
export type SourceRecord = z.infer<typeof sourceSchema>;
