import { withoutHidden } from "../../hidden-characters";
import type { WorkItem } from "../../runtime/contract";
import { sha256 } from "../../runtime/hash";
import { cut } from "../forge/inert-text";
import type { Markup } from "./markup";

/** Jira's limits, which are the lower. */
const TITLE_CHARACTERS = 255;
const DESCRIPTION_CHARACTERS = 32_767;
const LINE_CHARACTERS = 4000;
const CUT_SHORT = "The rest is in RunLens.";

/** Where an item comes from. */
export interface Source {
  runUrl: string;
  revision: number;
}

/** One word, so that a tracker's search finds it whole. */
export const searchKeyOf = ({ key }: WorkItem) => `runlens${sha256(key).slice(0, 12)}`;

export const titleOf = ({ title }: WorkItem) => cut(oneLine(title), TITLE_CHARACTERS);

/** What is too long loses its end, but never the link back or the key. */
export function descriptionOf(item: WorkItem, markup: Markup, { runUrl, revision }: Source): string {
  const text = (line: string) => markup.text(cut(oneLine(line), LINE_CHARACTERS));
  const link = (words: string, query = {}) =>
    markup.link(words, `${runUrl}?${new URLSearchParams({ item: item.id, ...query })}`);
  const described = item.description
    .split(/\r\n?|\n/)
    .map((line) => (line.startsWith("- ") ? markup.bullet(text(line.slice(2))) : text(line)));
  const quoted = item.quotes.flatMap(({ text: said, row }) => [
    "",
    markup.quote(row === null ? text(said) : `${text(said)} (${link(`row ${row}`, { row })})`),
  ]);
  const ending = `${link("Open in RunLens")}. Approved revision ${revision}. Key: ${searchKeyOf(item)}`;

  const body = [...described, ...quoted].join("\n").trim();
  const room = DESCRIPTION_CHARACTERS - `\n\n${CUT_SHORT}\n\n${ending}`.length;
  const kept = body.length <= room ? [body] : [body.slice(0, body.lastIndexOf("\n", room)), CUT_SHORT];
  return [...kept, ending].filter(Boolean).join("\n\n");
}

function oneLine(text: string): string {
  return withoutHidden(text).replace(/\s+/g, " ").trim();
}
