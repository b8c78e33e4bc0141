import type { Draft, Quote } from "../draft";
import type { Embedder } from "../embedding/embedder";
import type { Lesson, LessonLabel } from "../labelling/lesson";
import { type AnnotatedRow, annotate } from "../language";
import { plainText, termsOf } from "../language/words";
import { themeIdOf } from "../rows/labels";
import type { Rows } from "../rows/rows";
import { roleSchema } from "../vocabulary";
import { findAreas } from "./areas";
import { type Cluster, findClusters } from "./clusters";
import { MIN_ROWS } from "./groups";
import { mentionsOf } from "./mentions";
import { namesFor } from "./naming";
import { findProductNames, ignoring } from "./product-names";
import { chooseQuotes } from "./quotes";
import type { Material } from "./space";
import { groupBy, rankBy } from "./vectors";
import { encoderByWording } from "./wording";

/** Of the rows that say something. In a file of complaints, a handful that read as praise are more likely misread. */
const MIN_STRENGTH_SHARE = 0.01;

interface Theme extends Cluster {
  name: string;
  quotes: Quote[];
}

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
  const themes = await findThemes(rows, annotated, {
    encoder,
    embeddings: corpus.embeddings ?? (await encoder.embed(sentences)),
    productNames,
    monolingual: language === "en" && embedder?.family !== "multilingual",
  });
  const areas = findAreas(
    themes.filter(({ role }) => role === "problem"),
    language,
  ).map((area, at) => ({ ...area, id: `A${at + 1}` }));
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
      areaId: areas.find(({ clusters }) => clusters.includes(theme))?.id ?? null,
      quotes: theme.quotes,
    })),
  };
  return { draft, labels: labelRows(annotated, themes) };
}

/** Problems and then strengths, the largest first. No two of a role have names of the same terms. */
async function findThemes(rows: Rows, annotated: AnnotatedRow[], material: Material): Promise<Theme[]> {
  const specific = annotated.filter((row) => row.specific);
  const fewest = { problem: MIN_ROWS, strength: Math.max(MIN_ROWS, specific.length * MIN_STRENGTH_SHARE) };
  const themes: Theme[] = [];
  for (const role of roleSchema.options) {
    const clusters = await findClusters(mentionsOf(specific, role), role, material);
    const taken = new Set<string>();
    for (const cluster of rankBy(clusters, ({ members }) => members.length)) {
      if (cluster.members.length < fewest[role]) break;
      const name = (await namesFor(cluster, material.encoder)).find((one) => !taken.has(gistOf(one)));
      if (!name) continue;
      taken.add(gistOf(name));
      const quotes = chooseQuotes(
        rows,
        cluster.members.map(({ statement }) => statement),
      );
      themes.push({ ...cluster, name, quotes });
    }
  }
  return themes;
}

const gistOf = (name: string) => [...new Set(termsOf(plainText(name)))].sort().join();

function labelRows(annotated: AnnotatedRow[], themes: Theme[]): Map<number, LessonLabel> {
  const memberships = themes.flatMap(({ members, role }, at) =>
    members.map((member) => ({ ...member, role, number: at + 1 })),
  );
  const byRow = groupBy(memberships, ({ statement }) => statement.index);
  return new Map(
    annotated.map(({ index, kind, sentiment, specific, statements }) => {
      const leads = ({ role }: Pick<Cluster, "role">) =>
        Number((role === "strength") === (kind === "praise"));
      const own = (byRow.get(index) ?? []).sort(
        (a, b) => Number(b.main) - Number(a.main) || leads(b) - leads(a) || b.fit - a.fit,
      );
      const aside = specific ? null : statements.length > 0 ? "vague" : "empty";
      return [index, { kind, sentiment, themes: own.map(({ number }) => number), aside }];
    }),
  );
}
