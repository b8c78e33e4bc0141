import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString as textOf } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";
import { MADE_FROM } from "../publishing/report";
import { oneLine } from "./stated-figures";

export interface Section {
  depth: number;
  heading: string;
  passages: string[];
  quotes: { words: string; citation: string }[];
  tables: string[][][];
}

/** The report as sections of plain text. The first holds whatever comes before any heading. */
export function outlineReport(markdown: string): { sections: Section[]; madeFrom: string | undefined } {
  const { children } = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const open = (depth: number, heading: string): Section => ({
    depth,
    heading,
    passages: [],
    quotes: [],
    tables: [],
  });
  let section = open(0, "");
  const sections = [section];
  let madeFrom: string | undefined;
  for (const node of children) {
    if (node.type === "heading") {
      section = open(node.depth, plain(node));
      sections.push(section);
    } else if (node.type === "definition" && node.identifier === MADE_FROM) madeFrom = node.url.slice(1);
    else add(section, node);
  }
  return { sections, madeFrom };
}

function add(section: Section, node: RootContent): void {
  if (node.type === "blockquote") {
    const [words = "", ...rest] = node.children.map(plain);
    section.quotes.push({ words, citation: rest.join(" ") });
  } else if (node.type === "table") section.tables.push(node.children.map((row) => row.children.map(plain)));
  else section.passages.push(plain(node));
}

function plain(node: Nodes): string {
  return oneLine(textOf(node));
}
