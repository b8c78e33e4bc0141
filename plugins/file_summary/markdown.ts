import MarkdownIt, { type Token } from "markdown-it";
import { InputError } from "@/server/runtime/contract";
import { MAX_LINES } from "./lines";

/** A heading (which has a level) or a paragraph. */
export interface Block {
  level: number | null;
  line: number;
  /** The words without their markup. Worked out on demand, since most paragraphs are never quoted. */
  text(): string;
}

// A quotation is one level, and a list two.
const MAX_NESTING = 40;
const MAX_TOKENS = 10 * MAX_LINES;
// The parser looks for the end of each quotation anew, which is quadratic where many break off and resume.
const MAX_QUOTED_LINES_SCANNED = 5 * MAX_LINES;

/** The headings and paragraphs of CommonMark text with tables and YAML front matter, in order. */
export function parseBlocks(name: string, lines: string[]): Block[] {
  const parser = boundedParser(name);
  const skipped = frontMatterLength(lines);
  const linkDefinitions = {};
  const tokens = parser.parse(lines.slice(skipped).join("\n"), linkDefinitions);

  return tokens.flatMap(({ type, tag, map }, index) => {
    if (!map || (type !== "heading_open" && type !== "paragraph_open")) return [];
    return {
      level: type === "heading_open" ? Number(tag.slice(1)) : null,
      line: skipped + map[0] + 1,
      text() {
        const inline: Token[] = [];
        parser.inline.parse(tokens[index + 1]?.content ?? "", parser, linkDefinitions, inline);
        return plainText(inline).replace(/\s+/g, " ").trim();
      },
    };
  });
}

function boundedParser(name: string) {
  // Past its own `maxNesting` the parser drops the rest of the text in silence, so refuse before that.
  const parser = new MarkdownIt("commonmark", { maxNesting: 2 * MAX_NESTING }).enable("table");
  parser.core.ruler.enableOnly(["normalize", "block"]);
  let scanned = 0;
  parser.block.ruler.before("table", "limits", ({ level, tokens }, startLine, endLine) => {
    if (tokens.at(-1)?.type === "blockquote_open") scanned += endLine - startLine;
    if (level <= MAX_NESTING && tokens.length <= MAX_TOKENS && scanned <= MAX_QUOTED_LINES_SCANNED)
      return false;
    throw new InputError(
      `${name} has lists, quotations or tables too many or too deeply nested to analyse. Simplify or split the file.`,
    );
  });
  return parser;
}

/** Front matter opens with a `key:`, which tells it from text between two horizontal rules. */
function frontMatterLength(lines: string[]): number {
  if (lines[0]?.trimEnd() !== "---") return 0;
  const end = lines.findIndex((line, index) => index > 0 && /^(---|\.\.\.)\s*$/.test(line));
  if (end === -1) return 0;
  const firstEntry = lines.slice(1, end).find((line) => /^\s*[^\s#]/.test(line));
  return firstEntry && /^[^:]+:(\s|$)/.test(firstEntry) ? end + 1 : 0;
}

function plainText(tokens: Token[]): string {
  return tokens
    .map(({ type, content, children }) => {
      if (children) return plainText(children);
      if (type === "html_inline") return /^<br\b/i.test(content) ? " " : "";
      return type === "softbreak" || type === "hardbreak" ? " " : content;
    })
    .join("");
}
