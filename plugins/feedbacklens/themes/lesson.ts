import type { DraftTheme } from "../draft";
import type { Embedder } from "../embedding/embedder";
import type { Lesson, LessonLabel } from "../labelling/lesson";
import { annotate, quoteOf } from "../language";
import { themeIdOf } from "../rows/labels";
import type { Rows } from "../rows/rows";
import { PROBLEM_KINDS, roleSchema } from "../vocabulary";
import { clusterByWording } from "./lexical";
import { nameTheme } from "./naming";
import { chooseQuotes } from "./quotes";

export async function teach(
  rows: Rows,
  sample: Uint32Array,
  embedder: Embedder | null,
  fallback: string | null,
): Promise<Lesson> {
  const corpus = await annotate(rows, sample, embedder);
  const labels = new Map<number, LessonLabel>(
    corpus.rows.map(({ index, kind, sentiment, specific, statements }) => [
      index,
      { kind, sentiment, themes: [], aside: specific ? null : statements.length > 0 ? "vague" : "empty" },
    ]),
  );
  const themes: DraftTheme[] = [];
  for (const role of roleSchema.options) {
    const statements = corpus.rows
      .flatMap((row) => row.statements)
      .filter(
        ({ kind, specific }) => specific && (role === "problem" ? PROBLEM_KINDS : ["praise"]).includes(kind),
      );
    for (const members of clusterByWording(statements, [])) {
      const name = nameTheme(
        members,
        role,
        themes.map((theme) => theme.name),
      );
      if (!name) continue;
      const quotes = chooseQuotes(members, 8).map(quoteOf);
      const number = themes.push({ id: themeIdOf(themes.length + 1), name, role, areaId: null, quotes });
      for (const index of new Set(members.map((member) => member.index)))
        labels.get(index)?.themes.push(number);
    }
  }
  const method = { grouping: "wording" as const, model: null, fallback, inferredRows: 0, edited: false };
  const { language, boilerplate } = corpus;
  return {
    labels,
    draft: { method, language, boilerplate, nextTheme: themes.length + 1, areas: [], themes },
  };
}
