import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import YAML from "yaml";
import { z } from "zod";

/** Instructions in the Agent Skills format: a folder with a SKILL.md. */
export interface Skill {
  name: string;
  description: string;
  instructions: string;
  /** Null leaves all of the plugin's tools available. */
  allowedTools: string[] | null;
  /** The texts that its instructions refer to, by path, which a model reads when it needs them. */
  files?: Record<string, string>;
}

const frontMatterSchema = z.object({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "use small letters, digits and single hyphens"),
  description: z.string().trim().min(1).max(1024),
  "allowed-tools": z
    .union([z.string().transform((list) => list.split(/[\s,]+/).filter(Boolean)), z.array(z.string())])
    .optional(),
});

/** Every skill in the folder, which need not exist. Throws, naming the file, if one is malformed. */
export function loadSkills(folder: string): Skill[] {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.flatMap((name) => {
    const file = path.join(folder, name, "SKILL.md");
    if (!existsSync(file)) return [];
    try {
      return [parseSkill(name, readFileSync(file, "utf8"))];
    } catch (error) {
      throw new Error(`${file}: ${error instanceof Error ? error.message : error}`);
    }
  });
}

function parseSkill(folderName: string, text: string): Skill {
  const [, frontMatter, body] = /^\uFEFF?---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|$)(.*)$/s.exec(text) ?? [];
  if (frontMatter === undefined || body === undefined) {
    throw new Error("It must open with YAML front matter between two lines of ---.");
  }
  const parsed = frontMatterSchema.safeParse(YAML.parse(frontMatter));
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  const { name, description, "allowed-tools": allowedTools = null } = parsed.data;
  if (name !== folderName) throw new Error(`Its name, "${name}", must be that of its folder.`);
  return { name, description, instructions: body.replaceAll("\r\n", "\n").trim(), allowedTools };
}
