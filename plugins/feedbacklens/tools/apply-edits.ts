import { z } from "zod";
import { ToolError } from "@/server/runtime/contract";
import type { Draft, DraftTheme, Quote } from "../draft";
import { matchRows } from "../queries/filter";
import { buildLabels, type Labels, labelAt, themeIdOf, themeNumberOf } from "../rows/labels";
import { indexOfRow, type Rows } from "../rows/rows";
import { quotesFor } from "../themes/quotes";
import { roleSchema } from "../vocabulary";
import { proseGuard } from "./prose";
import { quoteIdOf, quotesIn, type Selection, select, selectionSchema } from "./selection";
import { themeById } from "./shared";

const MAX_THEMES = 300;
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

interface Analysed {
  labels: Labels;
  draft: Draft;
}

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
  const moves = [...change, ...additions].map((edit) => {
    const theme = themeById([...themes.values()], edit.id);
    if (edit.name !== theme.name) guard("name", edit.name);
    const areaId = edit.area ? areaIdOf(edit.area) : theme.areaId;
    themes.set(theme.id, { ...theme, name: edit.name ?? theme.name, areaId });
    return {
      ...edit,
      theme: themeNumberOf(theme.id),
      joining: pick(edit.include),
      leaving: pick(edit.exclude),
    };
  });
  refuseClutter([...themes.values()], moves);

  const labels = relabel(before.labels, new Set([...themes.keys()].map(themeNumberOf)), moves);
  for (const { id, evidenceIds, joining } of moves) {
    const theme = themeById([...themes.values()], id);
    const members = matchRows({ rows, labels, draft: { themes: [theme], areas } }, { themes: [id] });
    if (members.length === 0)
      throw new ToolError(
        `"${theme.name}" would hold no rows. Try the conditions with search_feedback first.`,
      );
    const quotes = evidenceIds
      ? chosenQuotes(rows, theme, members, evidenceIds)
      : await ownQuotes(rows, joining.length > 0 ? { ...theme, quotes: [] } : theme, members);
    themes.set(id, { ...theme, quotes });
  }

  const kept = [...themes.values()];
  return {
    labels,
    draft: {
      ...draft,
      method: { ...draft.method, edited: true },
      nextTheme: draft.nextTheme + add.length,
      areas: areas.filter(({ id }) => kept.some(({ areaId }) => areaId === id)),
      themes: kept,
    },
  };
}

/** A theme that a row joins takes the place of the first that it loses, so a merged main theme stays main. */
function relabel(
  labels: Labels,
  kept: Set<number>,
  moves: { theme: number; joining: Uint32Array; leaving: Uint32Array }[],
): Labels {
  const cursors = moves
    .filter(({ joining, leaving }) => joining.length + leaving.length > 0)
    .map((move) => ({ ...move, joined: 0, left: 0 }));
  return buildLabels(labels.kind.length, (index) => {
    const label = labelAt(labels, index);
    const [joins, leaves]: [number[], number[]] = [[], []];
    for (const cursor of cursors) {
      if (cursor.joining[cursor.joined] === index) {
        joins.push(cursor.theme);
        cursor.joined += 1;
      }
      if (cursor.leaving[cursor.left] === index) {
        leaves.push(cursor.theme);
        cursor.left += 1;
      }
    }
    const stays = (theme: number) => kept.has(theme) && !leaves.includes(theme);
    if (joins.length === 0 && label.themes.every(stays)) return label;
    const replaced = label.themes.flatMap((theme) => (stays(theme) ? theme : joins));
    const themes = [...new Set([...replaced, ...joins])].filter(stays);
    return { ...label, themes, aside: themes.length > 0 ? null : label.aside };
  });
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

/** Keeps the quotes that it has if they are all still its own, else chooses anew. */
async function ownQuotes(rows: Rows, { name, quotes }: DraftTheme, members: Uint32Array): Promise<Quote[]> {
  const isOwn = ({ row }: Quote) => members.includes(indexOfRow(rows, row) ?? -1);
  const own = quotes.length > 0 && quotes.every(isOwn) ? quotes : await quotesFor(rows, members, name);
  if (own.length > 0) return own;
  throw new ToolError(`No sentence of "${name}" can be quoted without personal data. Select more rows.`);
}

function refuseClutter(themes: DraftTheme[], edited: { id: string }[]): void {
  if (themes.length > MAX_THEMES)
    throw new ToolError(`There can be at most ${MAX_THEMES} themes. Drop or merge some.`);
  for (const { id } of edited) {
    const { name } = themeById(themes, id);
    if (themes.some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase()))
      throw new ToolError(`Two themes would be named "${name}". Rename one, or merge them.`);
  }
}
