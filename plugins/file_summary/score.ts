import { z } from "zod";
import type { CheckContext } from "@/server/runtime/contract";
import { ANALYSIS_PATH, analysisSchema } from "./analysis";
import { SUMMARY_PATH } from "./tools";

const expectedSchema = z.array(z.string().min(1)).min(1).optional();

/** The share of the expected phrases that the summary holds; with none given, of the file's main headings. */
export async function score({ document }: CheckContext, expected: unknown): Promise<number> {
  const { headings } = analysisSchema.parse(JSON.parse(document(ANALYSIS_PATH)));
  const phrases =
    expectedSchema.parse(expected) ?? headings.filter(({ level }) => level <= 2).map(({ text }) => text);
  const summary = wordsOf(document(SUMMARY_PATH));
  return phrases.length === 0
    ? 1
    : phrases.filter((phrase) => summary.includes(wordsOf(phrase))).length / phrases.length;
}

/** So that Markdown's escapes and emphasis hide no phrase. */
function wordsOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
