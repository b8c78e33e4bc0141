import type { Draft } from "../draft";
import type { Embedder } from "../embedding/embedder";
import type { Lesson, LessonLabel } from "../labelling/lesson";
import { type AnnotatedRow, annotate } from "../language";
import { themeIdOf } from "../rows/labels";
import type { Rows } from "../rows/rows";
import { findAreas } from "./areas";
import { findProductNames, ignoring } from "./product-names";
import { chooseQuotes } from "./quotes";
import { findThemes, type Theme, witnessesOf } from "./themes";
import { groupBy } from "./vectors";
import { encoderByWording } from "./wording";

/** Finds the themes of `sample`, which is in random order: by meaning or, with no embedder, by wording. */
export async function teach(
  rows: Rows,
  sample: Uint32Array,
  embedder: Embedder | null,
  fallback: string | null,
): Promise<Lesson> {
  const corpus = await annotate(rows, sample, embedder);
  const { language, boilerplate, sentences } = corpus;
  const encoder = embedder ?? encoderByWording(sentences);
  const productNames = findProductNames(corpus);
  const annotated = ignoring(productNames, corpus.rows);
  const material = {
    encoder,
    embeddings: corpus.embeddings ?? (await encoder.embed(sentences)),
    productNames,
    language,
    monolingual: language === "en" && embedder?.family !== "multilingual",
  };
  const problems = await findThemes(annotated, "problem", material);
  const themes = [...problems, ...(await findThemes(annotated, "strength", material))];
  const areas = findAreas(problems, language).map((area, at) => ({ ...area, id: `A${at + 1}` }));
  const draft: Draft = {
    method: {
      grouping: embedder ? "meaning" : "wording",
      model: embedder?.name ?? null,
      fallback,
      inferredRows: 0,
      edited: false,
    },
    language,
    boilerplate,
    nextTheme: themes.length + 1,
    areas: areas.map(({ id, name }) => ({ id, name })),
    themes: themes.map((theme, at) => ({
      id: themeIdOf(at + 1),
      name: theme.name,
      role: theme.role,
      areaId: areas.find((area) => area.themes.includes(theme))?.id ?? null,
      quotes: chooseQuotes(rows, witnessesOf(theme), theme.symptoms),
    })),
  };
  return { draft, labels: labelRows(annotated, themes) };
}

function labelRows(annotated: AnnotatedRow[], themes: Theme[]): Map<number, LessonLabel> {
  const memberships = themes.flatMap(({ members, role }, at) =>
    members.map((member) => ({ ...member, role, number: at + 1 })),
  );
  const byRow = groupBy(memberships, ({ statement }) => statement.index);
  return new Map(
    annotated.map(({ index, kind, sentiment, specific, statements }) => {
      const leads = ({ role }: Pick<Theme, "role">) => Number((role === "strength") === (kind === "praise"));
      const own = (byRow.get(index) ?? []).sort(
        (a, b) => Number(b.main) - Number(a.main) || leads(b) - leads(a) || b.fit - a.fit,
      );
      const aside = specific ? null : statements.length > 0 ? "vague" : "empty";
      return [index, { kind, sentiment, themes: own.map(({ number }) => number), aside }];
    }),
  );
}
