import { defineTask } from "@/server/runtime/contract";
import type { Draft, Quote } from "../draft";
import type { Lesson, LessonLabel } from "../labelling/lesson";
import { themeIdOf } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { quotesFor } from "../themes/quotes";
import { type FoundTheme, nameKey } from "./find-themes";
import type { Labelling } from "./label-rows";
import type { Sample } from "./sample";

const FEWEST_ROWS = 2;
const UNJUDGED = { kind: "other", sentiment: "neutral" } as const;

interface Taught {
  packedRows: Uint8Array;
  model: string;
  sample: Sample;
  themes: FoundTheme[];
  labelling: Labelling;
}

/** Keeps the themes that rows bear out and that can be quoted, numbered from the largest. */
export const lessonTask = defineTask(
  "model_lesson",
  async ({ packedRows, model, sample, themes, labelling }: Taught): Promise<Lesson> => {
    const rows = unpackRows(packedRows);
    const answers = [...labelling.answers.values()];
    const indexesOf = (id: number) => sample.copies[id - 1] ?? [];

    const kept: (FoundTheme & { size: number; quotes: Quote[] })[] = [];
    for (const theme of themes) {
      const members = answers.filter((answer) => answer.themes.includes(theme.id));
      const indexes = members.flatMap(({ id }) => indexesOf(id)).sort((a, b) => a - b);
      if (indexes.length < FEWEST_ROWS) continue;
      const quotes = await quotesFor(rows, indexes, `${theme.name}. ${theme.covers}`);
      if (quotes.length > 0) kept.push({ ...theme, size: indexes.length, quotes });
    }
    kept.sort((a, b) => b.size - a.size);
    const numbers = new Map(kept.map(({ id }, at) => [id, at + 1]));

    const labels = new Map<number, LessonLabel>();
    const label = (indexes: number[], value: LessonLabel) => {
      for (const index of indexes) labels.set(index, value);
    };
    label(sample.onlyBoilerplate, { ...UNJUDGED, themes: [], aside: "empty" });
    label(labelling.failed.flatMap(indexesOf), { ...UNJUDGED, themes: [], aside: "failed" });
    for (const { id, kind, sentiment, vague, themes: ids } of answers) {
      const own = ids.flatMap((theme) => numbers.get(theme) ?? []);
      label(indexesOf(id), { kind, sentiment, themes: own, aside: vague ? "vague" : null });
    }

    const areas = new Map<string, Draft["areas"][number]>();
    for (const { area } of kept) {
      if (!areas.has(nameKey(area))) areas.set(nameKey(area), { id: `A${areas.size + 1}`, name: area });
    }
    const draft: Draft = {
      method: { grouping: "model", model, fallback: null, inferredRows: 0, edited: false },
      language: sample.language,
      boilerplate: sample.boilerplate,
      nextTheme: kept.length + 1,
      areas: [...areas.values()],
      themes: kept.map(({ name, role, area, quotes }, at) => ({
        id: themeIdOf(at + 1),
        name,
        role,
        areaId: areas.get(nameKey(area))?.id ?? null,
        quotes,
      })),
    };
    return { draft, labels };
  },
);
