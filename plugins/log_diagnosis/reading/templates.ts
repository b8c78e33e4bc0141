import { isProblem, type Level } from "../analysis";
import type { Entry } from "./entries";
import { detached } from "./lines";
import { maskSecrets } from "./secrets";

const ANY = "<*>";
// A word with a digit in it: a number, an address, an id, a duration.
const VARIABLE = /(?<![\w-])[A-Za-z_-]*\d(?:[\w-]|[.:,+~](?=\w))*/g;

// For each level apart, so that chatter leaves room for a late error.
const MAX_TEMPLATES = 2_000;
const MAX_IN_GROUP = 100;
const MAX_REMEMBERED = 20_000;

export interface Template {
  index: number;
  level: Level;
  tag: string | undefined;
  /** Null for the one that takes a level's entries once there is no room for their own. */
  words: string[] | null;
  mergedInto?: Template;
}

/**
 * Groups entries as Drain does (He et al., 2017): by length and first word, then by the words that they
 * share. Unlike Drain, it takes a word for a variable only once several have stood in its place, so that
 * "cannot reach postgres" is not lost among a thousand of "cannot reach redis".
 */
export class Templates {
  readonly all: Template[] = [];
  private readonly groups = new Map<string, Template[]>();
  private readonly byShape = new Map<string, Template>();
  private readonly counts = new Map<Level, number>();
  private readonly overflow = new Map<Level, Template>();

  of({ level, tag, message }: Entry): Template {
    const shape = message.replace(VARIABLE, ANY);
    const key = `${level} ${tag} ${shape}`;
    const known = this.byShape.get(key);
    if (known) return known;
    const template = this.place(level, tag, shape);
    if (this.byShape.size < MAX_REMEMBERED) this.byShape.set(detached(key), template);
    return template;
  }

  private place(level: Level, tag: string | undefined, shape: string): Template {
    const words = maskSecrets(shape.normalize(), ANY)
      .trim()
      .split(/\s+|(?<==)(?=\S)/);
    const key = `${level} ${tag} ${words.length} ${words.find((word) => /\p{L}/u.test(word))}`;
    const group = this.groups.get(key) ?? [];
    const fitting = group.find((each) => each.words?.every((word, at) => word === ANY || word === words[at]));
    if (fitting) return fitting;
    if (group.length >= MAX_IN_GROUP || (this.counts.get(level) ?? 0) >= MAX_TEMPLATES) {
      const overflow = this.overflow.get(level) ?? this.add(level, undefined, null);
      this.overflow.set(level, overflow);
      return overflow;
    }

    const { siblings, shared } = siblingsOf(words, group);
    const merges = siblings.length >= (isProblem(level) ? 7 : 3);
    const template = this.add(level, tag && detached(tag), (merges ? shared : words).map(detached));
    if (merges) for (const sibling of siblings) sibling.mergedInto = template;
    this.groups.set(detached(key), [...group.filter((each) => !each.mergedInto), template]);
    return template;
  }

  private add(level: Level, tag: string | undefined, words: string[] | null): Template {
    const template = { index: this.all.length, level, tag, words };
    this.all.push(template);
    this.counts.set(level, (this.counts.get(level) ?? 0) + 1);
    return template;
  }
}

/** The largest set of templates that differ from `words` in the same places, and in at most half. */
function siblingsOf(words: string[], group: Template[]) {
  const fixed = (list: string[]) => list.filter((word) => word !== ANY).length;
  const sets = new Map<string, { siblings: Template[]; shared: string[] }>();
  let largest = { siblings: [] as Template[], shared: words };
  for (const template of group) {
    const shared = words.map((word, at) => (word === template.words?.[at] ? word : ANY));
    if (2 * fixed(shared) < Math.max(fixed(words), fixed(template.words ?? []))) continue;
    const set = sets.get(shared.join(" ")) ?? { siblings: [], shared };
    sets.set(shared.join(" "), set);
    if (set.siblings.push(template) > largest.siblings.length) largest = set;
  }
  return largest;
}

export const finalOf = (template: Template): Template =>
  template.mergedInto ? finalOf(template.mergedInto) : template;

export function textOf({ words, tag, level }: Template): string {
  if (!words) return `(${level} entries too varied to group)`;
  const text = words.map((word) => (word.endsWith("=") ? word : `${word} `)).join("");
  const message = text.replace(/^[-:|\s]+/, "").trim() || "(no message)";
  return tag ? `${message} (${tag})` : message;
}
