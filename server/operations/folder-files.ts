// The part of the data folder that a backup holds: what people wrote there, and not the owner's token.
import fs from "node:fs";
import path from "node:path";
import { USUAL_NAMES } from "../config/file";
import type { Entry } from "../store/backup/format";

type FileEntry = Extract<Entry, { file: string }>;

const isConfig = (name: string) => USUAL_NAMES.some((usual) => usual === name);
/** No part begins with a dot, which leaves out `.git` and `.env`, and any way out of the folder. */
const isSkill = (name: string) => /^skills(\/[^./\\:\0][^/\\\0]*)+$/.test(name);

export function* readFolderFiles(home: string): Generator<FileEntry> {
  const skills = path.join(home, "skills");
  const inSkills = fs.existsSync(skills) ? fs.readdirSync(skills, { recursive: true, encoding: "utf8" }) : [];
  const names = inSkills.map((name) => `skills/${name.replaceAll(path.sep, "/")}`).filter(isSkill);
  for (const file of [...USUAL_NAMES, ...names.sort()]) {
    const whole = path.join(home, file);
    if (fs.statSync(whole, { throwIfNoEntry: false })?.isFile())
      yield { file, base64: fs.readFileSync(whole, "base64") };
  }
}

export function belongsInFolder({ file }: FileEntry): boolean {
  return isConfig(file) || isSkill(file);
}

/** False if the folder has its own, which is left as it is. */
export function writeFolderFile(home: string, { file, base64 }: FileEntry): boolean {
  const rivals = isConfig(file) ? USUAL_NAMES : [file];
  if (rivals.some((name) => fs.existsSync(path.join(home, name)))) return false;
  const whole = path.join(home, file);
  fs.mkdirSync(path.dirname(whole), { recursive: true });
  fs.writeFileSync(whole, base64, { encoding: "base64", flag: "wx" });
  return true;
}
