// One pass over a period's runs gives a cell for each day, plugin and pair of models. Every figure is a sum of cells.
import { z } from "zod";
import type { Database } from "../../store/database";

// Lists come as text, which is quicker to send and read than an array.
const list = z.string().nullable();
const cellSchema = z.object({
  /** Counted from 1. */
  day: z.int(),
  plugin: z.string(),
  model: z.string().nullable(),
  cheapModel: z.string().nullable(),
  runs: z.int(),
  succeeded: z.int(),
  /** One for each run that succeeded, except forks, which do only part of the work. */
  durations: list.transform((text) => new Float64Array(JSON.parse(`[${text ?? ""}]`))),
  /** One for each run that failed or timed out. */
  errorCodes: list.transform((text) => text?.split("\n") ?? []),
  modelTokens: z.number(),
  modelCost: z.number().nullable(),
  cheapTokens: z.number(),
  cheapCost: z.number().nullable(),
});
export type Cell = z.infer<typeof cellSchema>;

// Runs with and without prices are kept apart, so that a cell's cost is whole or unknown.
const CELLS = `
  SELECT width_bucket("createdAt", $2::timestamptz[]) AS day, plugin, model, "cheapModel",
    (count(*) FILTER (WHERE role IS NULL))::int AS runs,
    (count(*) FILTER (WHERE role IS NULL AND status = 'succeeded'))::int AS succeeded,
    string_agg("durationMs"::bigint::text, ',')
      FILTER (WHERE role IS NULL AND status = 'succeeded' AND "forkedAtSeq" IS NULL) AS durations,
    string_agg("errorCode", E'\\n') FILTER (WHERE role IS NULL) AS "errorCodes",
    sum("modelTokens") AS "modelTokens", sum("modelCost") AS "modelCost",
    sum("cheapTokens") AS "cheapTokens", sum("cheapCost") AS "cheapCost"
  FROM runlens."Run"
  WHERE "projectId" = $1 AND "createdAt" >= $3 AND "createdAt" < $4
  GROUP BY 1, 2, 3, 4, "modelCost" IS NULL, "cheapCost" IS NULL`;

/** `bounds` holds the start of each day, and the end of the last. */
export async function readCells({ pool }: Database, projectId: string, bounds: Date[]): Promise<Cell[]> {
  const client = await pool.connect();
  try {
    // The planner expects a cell for each run, and would sort them all on disk in twice the time.
    await client.query("BEGIN; SET LOCAL enable_sort = off; SET LOCAL work_mem = '32MB'");
    const { rows } = await client.query(CELLS, [projectId, bounds, bounds[0], bounds.at(-1)]);
    return cellSchema.array().parse(rows);
  } finally {
    await client.query("ROLLBACK").finally(() => client.release());
  }
}
