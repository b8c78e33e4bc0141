import { z } from "zod";
import { ToolError } from "@/server/runtime/contract";
import { roleSchema } from "../documents";
import { type Corpus, rowOfStatement, type Statement } from "../language/annotate";
import { type Draft, type DraftTheme, QUOTES_PER_THEME, rowsOfTheme } from "../themes/draft";
import { chooseQuotes } from "../themes/quotes";
import { proseGuard } from "./prose";
import { type Selection, select, selectionSchema } from "./selection";
import { themeById } from "./shared";

const MAX_THEMES = 150;
const name = z.string().trim().min(1).max(120).describe("The problem or the strength, in plain words.");
const evidenceIds = z
  .array(z.string())
  .min(1)
  .max(5)
  .optional()
  .describe("Ids from extract_evidence, the best first.");

export const editsSchema = z.strictObject({
  add: z
    .array(
      z.strictObject({ name, role: roleSchema.default("problem"), select: selectionSchema, evidenceIds }),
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
export function applyEdits(corpus: Corpus, draft: Draft, { add, change, drop }: Edits): Draft {
  const statements = new Map(
    corpus.rows.flatMap((row) => row.statements).map((statement) => [statement.id, statement]),
  );
  const guard = proseGuard(corpus.rows.map(({ text }) => text));
  const pick = (selection: Selection | undefined) => {
    if (!selection) return [];
    if (
      Object.values(selection).every(
        (value) => value === false || (Array.isArray(value) && value.length === 0),
      )
    ) {
      throw new ToolError("A selection needs at least one condition, such as anyOf or rows.");
    }
    return select(corpus, draft, selection).flatMap((match) => match.statements.map(({ id }) => id));
  };
  const themes = new Map(draft.themes.map((theme) => [theme.id, theme]));
  for (const id of drop) themes.delete(themeById(draft.themes, id).id);
  for (const edit of change) {
    const theme = themeById([...themes.values()], edit.id);
    if (edit.name !== theme.name) guard("name", edit.name);
    const excluded = rowsOfTheme({ statementIds: pick(edit.exclude) });
    const statementIds = [...new Set([...theme.statementIds, ...pick(edit.include)])].filter(
      (id) => !excluded.has(rowOfStatement(id)),
    );
    themes.set(
      theme.id,
      withEvidence({ ...theme, name: edit.name ?? theme.name, statementIds }, edit.evidenceIds, statements),
    );
  }
  add.forEach(({ name, role, select: selection, evidenceIds }, index) => {
    guard("name", name);
    const theme = {
      id: `T${draft.nextId + index}`,
      name,
      role,
      statementIds: pick(selection),
      evidenceIds: [],
    };
    themes.set(theme.id, withEvidence(theme, evidenceIds, statements));
  });
  refuseClutter([...themes.values()]);
  const edited = add.length + change.length + drop.length > 0;
  return {
    method: edited ? "model" : draft.method,
    nextId: draft.nextId + add.length,
    themes: [...themes.values()],
  };
}

/** Takes the quotes chosen, else keeps those it has if they are still its own, else chooses anew. */
function withEvidence(
  theme: DraftTheme,
  chosen: string[] | undefined,
  statements: Map<string, Statement>,
): DraftTheme {
  const rows = rowsOfTheme(theme);
  if (rows.size === 0)
    throw new ToolError(`"${theme.name}" would hold no rows. Try the conditions with search_feedback first.`);
  const isOwn = (id: string) => statements.get(id)?.quotable === true && rows.has(rowOfStatement(id));
  const foreign = chosen?.find((id) => !isOwn(id));
  if (foreign !== undefined) {
    throw new ToolError(
      `"${foreign}" is no quote from the rows of "${theme.name}". Take ids from extract_evidence, with the same conditions or the theme's id.`,
    );
  }
  if (chosen) return { ...theme, evidenceIds: [...new Set(chosen)] };
  if (theme.evidenceIds.length > 0 && theme.evidenceIds.every(isOwn)) return theme;
  const quotes = chooseQuotes(
    theme.statementIds.flatMap((id) => statements.get(id) ?? []),
    QUOTES_PER_THEME,
  );
  if (quotes.length === 0)
    throw new ToolError(
      `Every sentence of "${theme.name}" holds personal data, so none can be quoted. Select more rows.`,
    );
  return { ...theme, evidenceIds: quotes.map(({ id }) => id) };
}

function refuseClutter(themes: DraftTheme[]): void {
  if (themes.length > MAX_THEMES)
    throw new ToolError(`There can be at most ${MAX_THEMES} themes. Drop or merge some.`);
  const names = themes.map(({ name }) => name.toLowerCase());
  const twice = themes.find((_, index) => names.indexOf(names[index] ?? "") !== index);
  if (twice) throw new ToolError(`Two themes would be named "${twice.name}". Rename one, or merge them.`);
}
