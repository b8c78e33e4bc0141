import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { decodeText } from "../contract";

const KB = 1024;
const FILE_BYTES = 128 * KB;
/** They are all journaled with each run that uses the skill. */
const TOTAL_BYTES = 512 * KB;
const MOST_ENTRIES = 200;

/** A text file of the skill in `folder`. Throws with the cause if it is anything else, or lies elsewhere. */
export function readSkillText(folder: string, name: string, mostBytes = FILE_BYTES): string {
  const file = realpathSync(path.join(folder, name));
  if (!file.startsWith(realpathSync(folder) + path.sep))
    throw new Error(`${name} is a link that leads out of the skill's folder.`);
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error(`${name} is not a plain file.`);
  if (stats.size > mostBytes) throw new Error(`${name} is larger than ${mostBytes / KB} KB.`);
  if (stats.size === 0) return "";
  return decodeText({ name, bytes: readFileSync(file) }).replace(/\r\n?/g, "\n");
}

/**
 * The texts under a skill's folder besides its SKILL.md, by path, and the paths of what had to be left out.
 * A script is a text like any other: nothing runs it.
 */
export function readSkillFiles(folder: string): { files: Record<string, string>; leftOut: string[] } {
  const files = new Map<string, string>();
  const leftOut: string[] = [];
  let room = TOTAL_BYTES;
  // The loop also visits what it appends, so shallow files come first.
  const entries = entriesOf(folder, "").filter(({ name }) => name.toLowerCase() !== "skill.md");
  for (const [index, { name, isFolder }] of entries.entries()) {
    try {
      if (index >= MOST_ENTRIES) throw new Error("There are too many.");
      if (isFolder) {
        for (const entry of entriesOf(folder, `${name}/`)) entries.push(entry);
        continue;
      }
      const text = readSkillText(folder, name, Math.min(room, FILE_BYTES));
      files.set(name, text);
      room -= Buffer.byteLength(text);
    } catch {
      leftOut.push(name);
    }
  }
  return { files: Object.fromEntries(files), leftOut };
}

/** Hidden files, such as `.env`, are no part of a skill. A link to a folder does not count as a folder. */
function entriesOf(folder: string, under: string) {
  return readdirSync(path.join(folder, under), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .map((entry) => ({ name: under + entry.name, isFolder: entry.isDirectory() }))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}
