// Finds the files and lines that a design names, however it writes them, and holds them to the commit.
import MarkdownIt from "markdown-it";
import { defineTask, isHeading, type Listing } from "@/server/runtime/contract";

export const NEW_FILES = "New files";

export interface Citation {
  path: string;
  lines: [from: number, to: number] | null;
}

interface Mention extends Citation {
  /** In backticks or a link, where a path is meant as one. */
  isMarked: boolean;
  isNew: boolean;
}

const MOST_PATH_CHARACTERS = 1000;
const RANGE = String.raw`(\d+)(?:\s?[-–]\s?L?(\d+))?`;
/** `:12`, `:12-20`, `:12:5`, `#L12-L20`, and `:12, 30-31`. */
const LOCATED = new RegExp(String.raw`^(.+?)(?::L?|#L)(${RANGE}(?::\d+)?(?:, ?${RANGE})*)$`);
const LINES_IN_WORDS = new RegExp(String.raw`^[\s,(]*(?:(?:at|on) )?lines? (${RANGE})`, "i");
/** `cart.js#total`, `cart.js:total()` and `test_cart.py::test_total`. */
const MEMBER = /(?<=\.[a-z]{1,10})(?:#|::?)[a-z_][\w.:-]{0,200}(?:\(\))?$/i;
const WORD = /[^\s"'“”‘’,;()[\]<>*，。；（）、]+/g;

const parser = new MarkdownIt();

function mentionsOf(text: string, after: string): Citation[] {
  const [, path = text, ranges = LINES_IN_WORDS.exec(after)?.[1]] = LOCATED.exec(text) ?? [];
  const cited = { path: path.replace(/^(\.\.?\/)+/, "").replace(MEMBER, ""), lines: null };
  if (!ranges) return [cited];
  return [...ranges.replace(/:\d+/, "").matchAll(new RegExp(RANGE, "g"))].map(([, from, to = from]) => ({
    ...cited,
    lines: [Number(from), Number(to)],
  }));
}

/** Blocks of code are left out: they show what would be written. */
function mentionsIn(markdown: string, exists: (path: string) => boolean): Mention[] {
  const blocks = parser.parse(markdown, {});
  const mentions: Mention[] = [];
  /** Within the section of new files, the tag of its heading, such as `h2`. */
  let newFiles: string | null = null;
  for (const [index, { children }] of blocks.entries()) {
    const { type, tag = "" } = blocks[index - 1] ?? {};
    if (type === "heading_open" && (newFiles === null || tag <= newFiles))
      newFiles = isHeading((children ?? []).map(({ content }) => content).join(""), NEW_FILES) ? tag : null;
    const isNew = newFiles !== null;
    for (const [at, token] of (children ?? []).entries()) {
      const add = (found: Citation[], isMarked: boolean) =>
        mentions.push(...found.map((citation) => ({ ...citation, isMarked, isNew })));
      if (token.type === "link_open") add(mentionsOf(decodedHref(token.attrGet("href")), ""), true);
      if (token.type !== "text" && token.type !== "code_inline") continue;
      const whole = mentionsOf(token.content, children?.[at + 1]?.content ?? "");
      if (token.type === "code_inline" && whole.some(({ path }) => exists(path) || !/\s/.test(path))) {
        add(whole, true);
        continue;
      }
      for (const { 0: word, index: start } of token.content.matchAll(WORD)) {
        const end = start + word.length;
        add(mentionsOf(word.replace(/[.:!?]{1,3}$/, ""), token.content.slice(end, end + 40)), false);
      }
    }
  }
  return mentions;
}

function decodedHref(href: unknown): string {
  return parser.utils.lib.mdurl.decode(String(href ?? ""));
}

const extensionOf = (path: string) => /\.([a-z]\w{0,9})$/i.exec(path)?.[1];

export interface Examined {
  /** Those of lines that exist, each once. */
  citations: Citation[];
  faults: { subject?: string; message: string }[];
}

export function examine(markdown: string, { files, commit }: Listing): Examined {
  const lineCounts = new Map(files);
  const folders = new Set(files.flatMap(([path]) => foldersOf(path)));
  const extensions = new Set(files.map(([path]) => extensionOf(path) ?? ""));
  const at = `at commit ${commit.slice(0, 7)}`;

  /** `a/b`, `order.total` and `host:80` may be anything, so a name must look like this repository's. */
  const isPath = ({ path, lines, isMarked }: Mention) => {
    if (lineCounts.has(path)) return isMarked || lines !== null || path.includes("/");
    if (path.length > MOST_PATH_CHARACTERS || /[:*?{}<>$=@|\\]|\.\.\./.test(path)) return false;
    const extension = extensionOf(path);
    const isFamiliar = extension !== undefined && extensions.has(extension);
    if (!path.includes("/")) return isFamiliar && lines !== null;
    const isInFolder = folders.has(path.slice(0, path.indexOf("/")));
    if (lines) return isInFolder || extension !== undefined;
    return isMarked
      ? isInFolder || (isFamiliar && !path.startsWith("/"))
      : isInFolder && extension !== undefined;
  };
  const written = mentionsIn(markdown, (path) => lineCounts.has(path)).filter(isPath);
  const planned = new Set(written.flatMap(({ path, isNew }) => (isNew ? [path, ...foldersOf(path)] : [])));
  const named = new Set(written.map(({ path }) => path));
  const endingIn = byEnding(new Set([...lineCounts.keys(), ...planned]), named);

  /** A shortened path will do where it can mean only one file, or only one that the design names in full. */
  const inFull = (path: string): string => {
    if (lineCounts.has(path) || planned.has(path)) return path;
    const all = endingIn.get(path) ?? [];
    const [meant = path, other] = all.length > 1 ? all.filter((each) => named.has(each)) : all;
    return other ? path : meant;
  };
  const fullPaths = new Map([...named].map((path) => [path, inFull(path)]));
  const mentions = written.map((each) => ({ ...each, path: fullPaths.get(each.path) ?? each.path }));

  const faultOf = ({ path, lines }: Citation): string | undefined => {
    const count = lineCounts.get(path);
    if (count === undefined) {
      const folder = path.replace(/\/$/, "");
      if (!lines && (planned.has(folder) || folders.has(folder))) return undefined;
      const like = endingIn.get(path)?.[0] ?? endingsOf(path).find((ending) => lineCounts.has(ending));
      const advice = like
        ? `Give the path from the repository's root, such as ${like}.`
        : `If it is to be made, list it under the heading "${NEW_FILES}", with no line.`;
      return `There is no file ${path} ${at}. ${advice}`;
    }
    if (!lines || (lines[0] >= 1 && lines[0] <= lines[1] && lines[1] <= count)) return undefined;
    return count === 0 ? `${path} has no lines of text ${at}.` : `${path} has lines 1 to ${count} ${at}.`;
  };

  const citations: Citation[] = [];
  const faults: Examined["faults"] = [];
  for (const [subject, { path, lines }] of new Map(mentions.map((each) => [nameOf(each), each]))) {
    const message = faultOf({ path, lines });
    if (message) faults.push({ subject, message });
    else if (lines) citations.push({ path, lines });
  }
  if (citations.length + faults.length === 0 && files.some(([, count]) => count > 0))
    faults.push({ message: "It cites no code. Cite what it rests on as `path:line` or `path:from-to`." });
  return { citations, faults };
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function endingsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(index + 1));
}

/** For each of `endings`, the paths that have it after a folder. */
function byEnding(paths: Set<string>, endings: Set<string>): Map<string, string[]> {
  const found = new Map([...endings].map((ending): [string, string[]] => [ending, []]));
  for (const path of paths) for (const ending of endingsOf(path)) found.get(ending)?.push(path);
  return found;
}

export function nameOf({ path, lines }: Citation): string {
  return lines ? `${path}:${[...new Set(lines)].join("-")}` : path;
}

export const examineTask = defineTask("examine-design", (given: { markdown: string; listing: Listing }) =>
  examine(given.markdown, given.listing),
);
