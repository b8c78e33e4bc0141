import { heirsIn, nextNumberIn, type ProjectRecord } from "../carrying/record";
import { themeIdOf } from "../rows/labels";
import { nameKey } from "../themes/names";
import type { FoundTheme } from "./find-themes";
import { outgoing } from "./prompts";

/** A project's themes, as they head the model's list. */
export interface KnownList {
  /** The dropped ones too, so that their rows have somewhere to go. They are taken out afterwards. */
  themes: FoundTheme[];
  /** Of those, and of the themes that were merged into them. */
  nameKeys: Set<string>;
  nextTheme: number;
}

export function knownListOf(record: ProjectRecord | undefined): KnownList {
  if (!record) return { themes: [], nameKeys: new Set(), nextTheme: 1 };
  const heirOf = heirsIn(record);
  const themes = record.themes
    .filter(({ retired }) => !retired?.into)
    .map(({ number, name, role, area, rewording }) => {
      const merged = record.themes.filter(
        (other) => other.retired?.into && heirOf(other.number)?.number === number,
      );
      const covers = [rewording?.title, ...merged.map((other) => other.name)].filter(Boolean).join("; ");
      return {
        id: themeIdOf(number),
        name: outgoing(name),
        covers: outgoing(covers, 400),
        role,
        area: area ?? "",
        from: [],
        calls: { named: [], proposed: [] },
      };
    });
  return {
    themes,
    nameKeys: new Set(record.themes.map(({ name }) => nameKey(name))),
    nextTheme: nextNumberIn(record),
  };
}
