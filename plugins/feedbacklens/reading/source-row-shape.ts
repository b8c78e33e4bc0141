// The arguments and result of the query `source_row`. Views import this, so it needs Zod alone.
import { z } from "zod";
import { columnLetterSchema, rowNumberSchema } from "../source-record";

export const sourceRowArguments = z.object({ row: rowNumberSchema });

export const sourceRowResult = z.object({
  row: rowNumberSchema,
  cells: z.array(
    z.object({
      column: columnLetterSchema,
      /** Empty where the column has no header. */
      name: z.string(),
      text: z.string(),
      /** Whether this is one of the text columns. */
      analysed: z.boolean(),
    }),
  ),
});

export type SourceRow = z.infer<typeof sourceRowResult>;
