import { z } from "zod";
import { analysisSchema, PROBLEM_KINDS, type Role, roleSchema } from "../documents";
import { type Corpus, rowOfStatement, type Statement } from "../language/annotate";
import { clusterByWording, countRows } from "./lexical";
import { nameTheme } from "./naming";
import { chooseQuotes } from "./quotes";

export const DRAFT_PATH = "themes-draft.json";
export const QUOTES_PER_THEME = 3;
const MAX_THEMES = { problem: 80, strength: 12 };

/** The themes as sentences. The documents are computed from this, whoever or whatever made it. */
export const draftSchema = z.object({
  method: analysisSchema.shape.method,
  /** Ids are never used twice, so that a dropped theme's id cannot come to mean another. */
  nextId: z.int(),
  themes: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      role: roleSchema,
      /** The most typical first. */
      statementIds: z.array(z.string()),
      evidenceIds: z.array(z.string()),
    }),
  ),
});

export type Draft = z.infer<typeof draftSchema>;
export type DraftTheme = Draft["themes"][number];

export function rowsOfTheme({ statementIds }: Pick<DraftTheme, "statementIds">): Set<number> {
  return new Set(statementIds.map(rowOfStatement));
}

function statementsFor(role: Role, rows: Corpus["rows"]): Statement[] {
  const kinds = role === "problem" ? PROBLEM_KINDS : ["praise"];
  // Kind words in a complaint are mostly sarcasm or manners.
  const eligible = role === "problem" ? rows : rows.filter(({ kind }) => kind === "praise");
  return eligible.flatMap(({ statements }) =>
    statements.filter(({ kind, specific }) => specific && kinds.includes(kind)),
  );
}

export function discoverThemes({ rows }: Corpus): Draft {
  const byRole = { problem: statementsFor("problem", rows), strength: statementsFor("strength", rows) };
  // In a file of complaints, a handful of rows that read as praise are more likely misread.
  const least = { problem: 0, strength: rows.filter(({ specific }) => specific).length * 0.005 };
  const taken: string[] = [];
  const themes = roleSchema.options.flatMap((role) =>
    clusterByWording(byRole[role], role === "problem" ? byRole.strength : [])
      .map((members) => ({ members, size: countRows(members) }))
      .filter(({ size }) => size >= least[role])
      .sort((a, b) => b.size - a.size)
      .slice(0, MAX_THEMES[role])
      .flatMap(({ members }) => {
        const name = nameTheme(members, role, taken);
        if (!name) return [];
        taken.push(name);
        const evidenceIds = chooseQuotes(members, QUOTES_PER_THEME).map(({ id }) => id);
        return { name, role, statementIds: members.map(({ id }) => id), evidenceIds };
      }),
  );
  return {
    method: "lexical",
    nextId: themes.length + 1,
    themes: themes.map((theme, index) => ({ id: `T${index + 1}`, ...theme })),
  };
}
