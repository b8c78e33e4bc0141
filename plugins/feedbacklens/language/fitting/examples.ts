import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { ANSWERS, type Answer } from "../classifier";

export interface Example {
  text: string;
  /** One for each question. */
  answers: Answer[];
}

const headingSchema = z.array(z.enum(ANSWERS)).length(3);

export function readExamples(folder: string): Example[] {
  const examples: Example[] = [];
  let answers: Answer[] = [];
  for (const file of readdirSync(folder).sort()) {
    for (const line of readFileSync(path.join(folder, file), "utf8").split(/\r?\n/)) {
      if (line.startsWith("[")) answers = headingSchema.parse(line.slice(1, -1).split(" "));
      else if (line !== "" && !line.startsWith("# ")) examples.push({ text: line, answers });
    }
  }
  return examples;
}
