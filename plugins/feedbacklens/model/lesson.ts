import { defineTask } from "@/server/runtime/contract";
import type { Draft, Quote } from "../draft";
import type { Lesson, LessonLabel } from "../labelling/lesson";
import { themeIdOf, themeNumberOf } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { nameKey } from "../themes/names";
import { quotesFor } from "../themes/quotes";
import type { FoundTheme } from "./find-themes";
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
  /** Themes with a lower number are the project's, and keep it. */
  firstNew: number;
}

/** Keeps the themes that rows bear out and that can be quoted, numbered from the largest. */
export const lessonTask = defineTask(
  "model_lesson",
  async ({ packedRows, model, sample, themes, labelling, firstNew }: Taught): Promise<Lesson> => {
    const rows = unpackRows(packedRows);
    const answers = [...labelling.answers.values()];
    const indexesOf = (id: number) => sample.copies[id - 1] ?? [];

    const isKnown = (id: string) => themeNumberOf(id) < firstNew;
    const kept: (FoundTheme & { size: number; quotes: Quote[] })[] = [];
    for (const theme of themes) {
      const members = answers.filter((answer) => answer.themes.includes(theme.id));
      const indexes = members.flatMap(({ id }) => indexesOf(id)).sort((a, b) => a - b);
      if (indexes.length < (isKnown(theme.id) ? 1 : FEWEST_ROWS)) continue;
      const quotes = await quotesFor(rows, indexes, `${theme.name}. ${theme.covers}`);
      if (quotes.length > 0) kept.push({ ...theme, size: indexes.length, quotes });
    }
    kept.sort((a, b) => b.size - a.size);
    let nextTheme = firstNew;
    const numbers = new Map(kept.map(({ id }) => [id, isKnown(id) ? themeNumberOf(id) : nextTheme++]));

    const labels = new Map<number, LessonLabel>();
    const label = (indexes: number[], value: LessonLabel) => {
      for (const index of indexes) labels.set(index, value);
    };
    label(sample.onlyBoilerplate, { ...UNJUDGED, themes: [], aside: "empty" });
    const asked = (id: number) => ({ labeller: "model", call: labelling.calls.get(id) }) as const;
    for (const id of labelling.failed)
      label(indexesOf(id), { ...UNJUDGED, ...asked(id), themes: [], aside: "failed" });
    for (const { id, kind, sentiment, vague, themes: ids } of answers) {
      const own = ids.flatMap((theme) => numbers.get(theme) ?? []);
      label(indexesOf(id), { ...asked(id), kind, sentiment, themes: own, aside: vague ? "vague" : null });
    }

    const areas = new Map<string, Draft["areas"][number]>();
    for (const { area } of kept) {
      if (!areas.has(nameKey(area))) areas.set(nameKey(area), { id: `A${areas.size + 1}`, name: area });
    }
    const draft: Draft = {
      method: { grouping: "model", model, fallback: null, inferredRows: 0, edited: false },
      language: sample.language,
      boilerplate: sample.boilerplate,
      nextTheme,
      areas: [...areas.values()],
      themes: kept.map(({ id, name, role, area, quotes }) => ({
        id: themeIdOf(numbers.get(id) ?? 0),
        name,
        role,
        areaId: areas.get(nameKey(area))?.id ?? null,
        quotes,
      })),
    };
    const namings = kept.map(({ id, calls }) => [themeIdOf(numbers.get(id) ?? 0), calls] as const);
    return { draft, labels, namings: Object.fromEntries(namings) };
  },
);
