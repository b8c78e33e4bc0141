import { InputError } from "@/server/runtime/contract";
import { allItems, rewordingSchema } from "../documents";
import type { Draft, DraftTheme } from "../draft";
import type { EditOf } from "./edit";
import { membersOf, reshape } from "./reshape";
import { type Outcome, refusePersonalData, rowKeys, type State, themeOf } from "./state";

const MOST_QUOTES = 8;

export async function renameTheme(state: State, { themeId, name }: EditOf<"rename_theme">): Promise<Outcome> {
  const theme = themeOf(state, themeId);
  refusePersonalData(name);
  const applied = { summary: `Renamed “${theme.name}” to “${name}”`, touches: [`${themeId}:name`] };
  if (name === theme.name) return applied;
  const themes = state.draft.themes.map((one) => (one === theme ? { ...one, name, named: true } : one));
  return { ...applied, ...(await reshape(state.rows, state, themes, [])) };
}

export async function mergeThemes(state: State, edit: EditOf<"merge_themes">): Promise<Outcome> {
  const into = themeOf(state, edit.into);
  const ids = [...new Set(edit.themeIds)].filter((id) => id !== into.id);
  const others = ids.map((id) => themeOf(state, id));
  if (others.length === 0) throw new InputError("A theme cannot be merged into itself.");
  refusePersonalData(edit.name);
  const merged = { ...combined(into, others), ...(edit.name && { name: edit.name, named: true }) };
  const themes = state.draft.themes.flatMap((one) =>
    one === into ? merged : others.includes(one) ? [] : one,
  );
  const moves = [{ id: into.id, joining: membersOf(state.labels, ids) }];
  const { labels, draft } = await reshape(state.rows, state, themes, moves);
  const names = new Intl.ListFormat("en-GB").format(others.map(({ name }) => `“${name}”`));
  return {
    labels,
    draft: retire(draft, others, into.id),
    summary: `Merged ${names} into “${merged.name}”`,
    touches: [
      ...keysOf(state, others),
      ...fateKeysOf(state, into),
      ...(edit.name ? [`${into.id}:name`] : []),
    ],
  };
}

/**
 * What people said of `into` stands, and the others fill in a description, criteria or an acceptance that it
 * lacks. Their being rejected or shipped does not pass on, since that would take its rows out of the ranking.
 */
function combined(into: DraftTheme, others: DraftTheme[]): DraftTheme {
  const all = [into, ...others];
  const problem = all.find(({ rewording }) => rewording?.problem)?.rewording?.problem;
  const criteria = all.map(({ rewording }) => rewording?.acceptanceCriteria).find((list) => list?.length);
  const rewording = {
    ...into.rewording,
    ...(problem && { problem }),
    ...(criteria && { acceptanceCriteria: criteria }),
  };
  const decision = into.decision ?? others.find((one) => one.decision?.status === "accepted")?.decision;
  const quotes = all
    .flatMap((theme) => theme.quotes.map((quote, place) => ({ quote, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ quote }) => quote)
    .filter(({ row }, at, list) => list.findIndex((other) => other.row === row) === at);
  return {
    ...into,
    quotes: quotes.slice(0, MOST_QUOTES),
    rewording: Object.keys(rewording).length > 0 ? rewording : undefined,
    // The rows that it gains are no growth, so the decision is now this analysis's own.
    decision: decision && { ...decision, inherited: null },
  };
}

export async function dropTheme(state: State, { themeId }: EditOf<"drop_theme">): Promise<Outcome> {
  const theme = themeOf(state, themeId);
  const themes = state.draft.themes.filter((one) => one !== theme);
  const { labels, draft } = await reshape(state.rows, state, themes, []);
  return {
    labels,
    draft: retire(draft, [theme], null),
    summary: `Dropped “${theme.name}”`,
    touches: [...keysOf(state, [theme]), ...rowKeys(state, membersOf(state.labels, [themeId]), "themes")],
  };
}

export function retire(
  draft: Draft,
  themes: DraftTheme[],
  into: string | null,
  how: { emptied?: true } = {},
): Draft {
  if (themes.length === 0) return draft;
  return {
    ...draft,
    retired: [...(draft.retired ?? []), ...themes.map(({ id, name }) => ({ id, name, into, ...how }))],
  };
}

/** Whoever drops, merges or decides on a theme must have seen what was merged into it. */
function fateKeysOf({ backlog }: State, { id }: DraftTheme): string[] {
  const items = allItems(backlog).filter(({ themeIds }) => themeIds.includes(id));
  return [`${id}:whole`, ...items.map((item) => `${item.id}:status`)];
}

/** Keys for all that goes with these themes. */
export function keysOf({ backlog }: State, themes: DraftTheme[]): string[] {
  const ids = themes.map(({ id }) => id);
  const fields = ["status", ...rewordingSchema.keyof().options];
  return [
    ...ids.flatMap((id) => [`${id}:name`, `${id}:whole`]),
    ...allItems(backlog)
      .filter(({ themeIds }) => themeIds.every((id) => ids.includes(id)))
      .flatMap(({ id }) => fields.map((field) => `${id}:${field}`)),
  ];
}
