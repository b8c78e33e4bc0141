import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "@/e2e/testing/server";

/** Writes the files, by path, into a folder that is new unless one is given. */
export function folderWith(files: Record<string, string | Buffer>, folder = scratchFolder()): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export const skillText = (name: string, lines = "", body = "Be brief.") =>
  `---\nname: ${name}\ndescription: The skill ${name}.\n${lines}\n---\n${body}\n`;
