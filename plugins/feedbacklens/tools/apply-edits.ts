import { z } from "zod";
import { InputError, ToolError } from "@/server/runtime/contract";
import type { DraftTheme, Quote } from "../draft";
import { type Analysed, membersOf, reshape } from "../revising/reshape";
import { themeIdOf } from "../rows/labels";
import { indexOfRow, type Rows } from "../rows/rows";
import { roleSchema } from "../vocabulary";
import { proseGuard } from "./prose";
import { quoteIdOf, quotesIn, type Selection, select, selectionSchema } from "./selection";
import { themeById } from "./shared";

const name = z.string().trim().min(1).max(120).describe("The problem or the strength, in plain words.");
const area = z.string().trim().min(1).max(60).optional().describe("The name of its area, old or new.");
const evidenceIds = z
  .array(z.string())
  .min(1)
  .max(5)
  .optional()
  .describe("Ids from extract_evidence, the best first.");

export const editsSchema = z.strictObject({
  add: z
    .array(
      z.strictObject({
        name,
        role: roleSchema.default("problem"),
        area,
        select: selectionSchema,
        evidenceIds,
      }),
    )
    .max(30)
    .default([])
    .describe(
      "New themes, each holding the rows selected. To merge themes, select their themeIds and drop them.",
    ),
  change: z
    .array(
      z.strictObject({
        id: z.string(),
        name: name.optional(),
        area,
        include: selectionSchema.optional().describe("Rows to put in."),
        exclude: selectionSchema.optional().describe("Rows to take out."),
        evidenceIds,
      }),
    )
    .max(100)
    .default([]),
  drop: z.array(z.string()).default([]).describe("Ids of themes to remove."),
});

export type Edits = z.infer<typeof editsSchema>;

/** Every selection is read against the themes as they were before the call. */
export async function applyEdits(
  rows: Rows,
  before: Analysed,
  { add, change, drop }: Edits,
): Promise<Analysed> {
  const { draft } = before;
  const guard = proseGuard(rows);
  const areas = [...draft.areas];
  const areaIdOf = (name: string) => {
    const known = areas.find((area) => area.name.toLowerCase() === name.toLowerCase());
    if (known) return known.id;
    guard("area", name);
    const id = `A${Math.max(0, ...areas.map((area) => Number(area.id.slice(1)) || 0)) + 1}`;
    areas.push({ id, name });
    return id;
  };
  const pick = (selection: Selection | undefined) => {
    if (!selection) return new Uint32Array();
    if (Object.values(selection).every((value) => value === false || (Array.isArray(value) && !value.length)))
      throw new ToolError("A selection needs at least one condition, such as anyOf or rows.");
    return select({ rows, analysed: before }, selection);
  };

  const themes = new Map(draft.themes.map((theme) => [theme.id, theme]));
  for (const id of drop) themes.delete(themeById(draft.themes, id).id);
  const additions = add.map(({ role, select: include, ...edit }, at) => {
    const id = themeIdOf(draft.nextTheme + at);
    themes.set(id, { id, name: "", role, areaId: null, quotes: [] });
    return { ...edit, id, include, exclude: undefined };
  });
  const moves = [...change, ...additions].map(({ id, name, area, include, exclude, evidenceIds }) => {
    const theme = themeById([...themes.values()], id);
    if (name !== theme.name) guard("name", name);
    const areaId = area ? areaIdOf(area) : theme.areaId;
    const [joining, leaving] = [pick(include), pick(exclude)];
    // With other rows it may be about something else, so its quotes are chosen anew.
    const quotes = joining.length > 0 ? [] : theme.quotes;
    themes.set(id, { ...theme, name: name ?? theme.name, areaId, quotes });
    return { id, joining, leaving, evidenceIds };
  });

  const wanted = [...themes.values()];
  const after = await reshape(rows, { ...before, draft: { ...draft, areas } }, wanted, moves).catch(
    (error: unknown) => {
      throw error instanceof InputError ? new ToolError(error.message) : error;
    },
  );
  const quoted = wanted.map(({ id, name }) => {
    const theme = after.draft.themes.find((kept) => kept.id === id);
    if (!theme)
      throw new ToolError(`"${name}" would hold no rows. Try the conditions with search_feedback first.`);
    const ids = moves.findLast((move) => move.id === id && move.evidenceIds)?.evidenceIds;
    return ids ? { ...theme, quotes: chosenQuotes(rows, theme, membersOf(after.labels, [id]), ids) } : theme;
  });
  return { ...after, draft: { ...after.draft, method: { ...draft.method, edited: true }, themes: quoted } };
}

function chosenQuotes(rows: Rows, theme: DraftTheme, members: Uint32Array, ids: string[]): Quote[] {
  return [...new Set(ids)].map((id) => {
    const index = indexOfRow(rows, Number.parseInt(id.slice(1), 10)) ?? -1;
    const quote = members.includes(index) && quotesIn(rows, index).find((own) => quoteIdOf(own) === id);
    if (quote) return quote;
    throw new ToolError(
      `"${id}" is no quote from the rows of "${theme.name}". Take ids from extract_evidence, with the same conditions or the theme's id.`,
    );
  });
}
