// What the first labels and names rest on. It is written once, with them, and no edit touches it. Only the rows
// of the lesson are in it, so it does not grow with the file.
import { z } from "zod";
import { defineTask } from "@/server/runtime/contract";
import type { Lesson, Match } from "../labelling/lesson";
import { labelAt, themeIdOf, unpackLabels } from "../rows/labels";
import { pack, uint8s, uint16s, uint32s, unpack } from "../rows/pack";
import { type Rows, unpackRows } from "../rows/rows";

export const GROUNDS_PATH = "grounds.bin";
export const WORDINGS_PATH = "wordings.json";

const FIT_STEPS = 100;

/** Model calls are named by their places in `keys`. */
const groundsSchema = z.object({
  keys: z.array(z.string()),
  /** By the theme's id: the calls that named and proposed it, and those that put `rows` rows in it. */
  themes: z.record(
    z.string(),
    z.object({
      name: z.string(),
      named: z.array(z.int()),
      proposed: z.array(z.int()),
      labelled: z.array(z.int()),
      rows: z.int(),
    }),
  ),
  /** The rows, by number, that a model was asked about, each with the last call that was. */
  asked: z.object({ row: uint32s, call: uint32s }),
  /** The sentences that put rows in themes. `column` is a place among the text columns. */
  matches: z.object({
    row: uint32s,
    theme: uint16s,
    column: uint16s,
    start: uint16s,
    length: uint16s,
    fit: uint8s,
    covered: uint8s,
  }),
});
export type Grounds = z.infer<typeof groundsSchema>;

/** The model calls that worded backlog items. */
export const wordingsSchema = z.array(
  z.object({ themeIds: z.array(z.string()), title: z.string(), key: z.string() }),
);

export const unpackGrounds = (packed: Uint8Array): Grounds => unpack(packed, groundsSchema);

/** The lesson without its grounds, which would otherwise be copied to every thread that labels from it. */
export function bareLesson({ draft, labels }: Lesson): Lesson {
  return {
    draft,
    labels: new Map(Array.from(labels, ([index, { call, matches, ...label }]) => [index, label])),
  };
}

export const groundsTask = defineTask("grounds", packGrounds);

/** `labels` are those that stood in the end: an approved report's may have replaced the lesson's. */
function packGrounds({
  lesson,
  ...found
}: {
  lesson: Lesson;
  rows: Uint8Array;
  labels: Uint8Array;
}): Uint8Array {
  const [rows, labels] = [unpackRows(found.rows), unpackLabels(found.labels)];
  const places = new Map<string, number>();
  const placeOf = (key: string) => places.get(key) ?? places.set(key, places.size).size - 1;
  const themes = new Map(
    lesson.draft.themes.map(({ id, name }) => {
      const { named = [], proposed = [] } = lesson.namings?.[id] ?? {};
      const calls = {
        named: named.map(placeOf),
        proposed: proposed.map(placeOf),
        labelled: new Set<number>(),
      };
      return [id, { name, ...calls, rows: 0 }];
    }),
  );
  const asked: { row: number; call: number }[] = [];
  const matches: (Match & { row: number })[] = [];
  for (const [index, taught] of lesson.labels) {
    const [row = 0, label] = [rows.number[index], labelAt(labels, index)];
    if (label.labeller === "approved") continue;
    for (const match of taught.matches ?? []) matches.push({ ...match, row });
    if (!taught.call) continue;
    const call = placeOf(taught.call);
    asked.push({ row, call });
    for (const theme of label.themes.flatMap((number) => themes.get(themeIdOf(number)) ?? [])) {
      theme.labelled.add(call);
      theme.rows += 1;
    }
  }
  const columns = rows.source.textColumns.map(({ column }) => column);
  return pack({
    keys: [...places.keys()],
    themes: Object.fromEntries(
      Array.from(themes, ([id, one]) => [id, { ...one, labelled: [...one.labelled] }]),
    ),
    asked: {
      row: Uint32Array.from(asked, ({ row }) => row),
      call: Uint32Array.from(asked, ({ call }) => call),
    },
    matches: {
      row: Uint32Array.from(matches, ({ row }) => row),
      theme: Uint16Array.from(matches, ({ theme }) => theme),
      column: Uint16Array.from(matches, ({ column }) => columns.indexOf(column)),
      start: Uint16Array.from(matches, ({ start }) => start),
      length: Uint16Array.from(matches, ({ length }) => length),
      fit: Uint8Array.from(matches, ({ fit }) => Math.min(255, Math.max(0, Math.round(fit * FIT_STEPS)))),
      covered: Uint8Array.from(matches, ({ covered }) => Number(covered)),
    },
  } satisfies Grounds);
}

export function keysOf({ keys }: Grounds, calls: number[]): string[] {
  return calls.flatMap((call) => keys[call] ?? []);
}

/** The key of the call that labelled a row, or failed to; none if no model was asked about it. */
export function callsOn(grounds: Grounds | undefined, row: number): string[] {
  const call = grounds?.asked.call[grounds.asked.row.indexOf(row)];
  return grounds && call !== undefined ? keysOf(grounds, [call]) : [];
}

export function matchesOf({ matches }: Grounds, { source }: Rows, row: number): Match[] {
  const own: Match[] = [];
  for (let at = matches.row.indexOf(row); matches.row[at] === row; at += 1) {
    own.push({
      theme: matches.theme[at] ?? 0,
      column: source.textColumns[matches.column[at] ?? 0]?.column ?? "",
      start: matches.start[at] ?? 0,
      length: matches.length[at] ?? 0,
      fit: (matches.fit[at] ?? 0) / FIT_STEPS,
      covered: matches.covered[at] === 1,
    });
  }
  return own;
}
