import { z } from "zod";
import { COLUMNS } from "../publishing/rows-file";
import { type Label, themeNumberOf } from "../rows/labels";
import { asideSchema, graveSchema, kindSchema, sentimentSchema } from "../vocabulary";

/** Stands in for a row that has no valid line. */
export const UNLISTED: Label = {
  kind: "other",
  sentiment: "neutral",
  themes: [],
  aside: "failed",
  grave: null,
  burst: null,
};

const orBlank = <Value>(schema: z.ZodType<Value>) => z.union([z.literal("").transform(() => null), schema]);
const labelSchema = z.object({
  theme_ids: z.string().regex(/^(T[1-9]\d{0,3}( |$))*$/),
  kind: kindSchema,
  sentiment: sentimentSchema,
  set_aside: orBlank(asideSchema),
  grave: orBlank(graveSchema),
  burst: orBlank(
    z.coerce
      .number()
      .int()
      .min(1)
      .max(2 ** 32 - 1),
  ),
});
export const LABEL_COLUMNS = labelSchema
  .keyof()
  .options.map((name) => [name, COLUMNS.indexOf(name)] as const);

/** The label in a line of the rows file, or what is wrong with it. */
export function parseLabel(cells: string[]): Label | string {
  const parsed = labelSchema.safeParse(
    Object.fromEntries(LABEL_COLUMNS.map(([name, at]) => [name, cells[at]])),
  );
  if (!parsed.success) return `has no valid "${parsed.error.issues[0]?.path.join(".")}"`;
  const { theme_ids, set_aside, ...rest } = parsed.data;
  const themes = [...new Set(theme_ids.match(/\S+/g))].map(themeNumberOf);
  return { ...rest, themes, aside: set_aside };
}
