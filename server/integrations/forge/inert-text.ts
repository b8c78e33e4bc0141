import { withoutHidden } from "../../hidden-characters";

const ZERO_WIDTH_SPACE = "\u200B";

/** Each matches up to the point where it is broken. */
const ACTIVE = [
  // A mention.
  /@(?=\S)/,
  // An issue, which a word such as "fixes" would close.
  /#(?=\d)|gh(?=\\?-\d)|\/(?:issues|pulls?)(?=\\?\/)/,
  // HTML, and an entity, which could spell any of these.
  /<(?=[a-z/!?])|&(?=#|\w{1,32};)/,
  // An image, or a link that hides where it leads.
  /\](?=[(:])/,
  // A code block that is drawn, and can load images.
  /(?:```|~~~)[ \t]{0,99}(?=mermaid|geojson|topojson|stl)/,
  // What makes CI pass over a commit.
  /\[(?=(?:skip|no|ci|actions)[ _-]\w{1,20}\])/,
];
const ANY_ACTIVE = new RegExp(ACTIVE.map(({ source }) => source).join("|"), "gi");

/**
 * Text that looks the same on a forge, and does nothing there. Markdown's own escapes would not do: a title
 * or a body becomes a commit message when it is merged, and that is read with no regard for them.
 */
export function inert(text: string): string {
  return withoutHidden(text).replace(ANY_ACTIVE, `$&${ZERO_WIDTH_SPACE}`);
}

export function inertLine(text: string, mostCharacters: number): string {
  return cut(inert(text).replace(/\s+/g, " ").trim(), mostCharacters);
}

export function cut(text: string, mostCharacters: number): string {
  return text.length <= mostCharacters ? text : `${withoutHidden(text.slice(0, mostCharacters - 1))}…`;
}
