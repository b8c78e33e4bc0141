import { z } from "zod";
import { type CheckContext, defineTask, type Finding } from "@/server/runtime/contract";
import { readLines, type TextFile } from "./lines";
import { parseBlocks } from "./markdown";

export const ANALYSIS_PATH = "document_analysis.json";

export const analysisSchema = z.object({
  lineCount: z.int().positive(),
  headings: z.array(z.object({ level: z.int().min(1).max(6), text: z.string(), line: z.int().positive() })),
});

export type Analysis = z.infer<typeof analysisSchema>;
export type Heading = Analysis["headings"][number];

export function analyze(name: string, lines: string[]): Analysis {
  return {
    lineCount: lines.length,
    headings: parseBlocks(name, lines).flatMap(({ level, text, line }) =>
      level === null ? [] : { level, text: text(), line },
    ),
  };
}

export const analyzeTask = defineTask("analyze", (file: TextFile) => analyze(file.name, readLines(file)));

/** Compares the stored analysis with a fresh one. Of the headings, it names the first that differs. */
export async function checkAnalysis(context: CheckContext): Promise<Finding[]> {
  const stated = analysisSchema.parse(JSON.parse(context.document(ANALYSIS_PATH)));
  const actual = await context.compute(analyzeTask, await context.source());
  const findings: Finding[] = [];
  const report = (subject: string, claim: string, truth: string) =>
    findings.push({ document: ANALYSIS_PATH, subject, message: `${claim}, but the source has ${truth}.` });

  if (stated.lineCount !== actual.lineCount) {
    report("lineCount", `The line count is ${stated.lineCount}`, `${actual.lineCount}`);
  }
  for (let index = 0; index < Math.max(stated.headings.length, actual.headings.length); index++) {
    const claim = describe(stated.headings[index]);
    const truth = describe(actual.headings[index]);
    if (claim === truth) continue;
    report(`headings[${index}]`, `Heading ${index + 1} is given as ${claim}`, truth);
    break;
  }
  return findings;
}

function describe(heading: Heading | undefined): string {
  return heading ? `${JSON.stringify(heading.text)} (level ${heading.level}, line ${heading.line})` : "none";
}
