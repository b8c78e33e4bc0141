import { z } from "zod";
import { defineTool, type ToolContext } from "@/server/runtime/contract";
import type { Input } from "../input";
import { languageOf } from "../language";
import { outgoing } from "../model/prompts";
import { materialOf, required, TIMEOUT_MS } from "../tools/shared";
import { type Author, composeTask } from "./compose";
import { countArguments, countTask, givenCountSchema } from "./counting";
import { FOUND_PATH, type Found, find, foundSchema } from "./find";
import { givenFiltersSchema } from "./given-filters";
import { answerQuestion, proseSchema, shown } from "./prose";
import { ANSWER_PATH, leanSchema, MARKDOWN_PATH } from "./shapes";
import { isHard } from "./understand";

type Context = ToolContext<Input>;

export const searchRows = defineTool({
  name: "search_rows",
  description:
    "Finds the quotes nearest in meaning to a subject. They are a selection: for numbers, call count_rows. With no arguments it searches for the question, and shows which filters that names.",
  arguments: z.strictObject({
    about: z
      .string()
      .max(200)
      .optional()
      .describe('A few words, as a customer would put it. "" gives the largest themes.'),
    lean: leanSchema.optional().describe("Only rows of this kind."),
    filters: givenCountSchema.shape.filters,
  }),
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  async run(wanted, context: Context) {
    const found = await find(context, wanted);
    context.workspace.write(FOUND_PATH, JSON.stringify(found));
    const { segments, ...filters } = found.filters;
    const valuesOf = (not: boolean) =>
      segments?.flatMap((each) => (each.not === not ? each.values.map((value) => outgoing(value)) : []));
    return {
      searchedFor: outgoing(found.topic),
      filters: { segments: valuesOf(false), notSegments: valuesOf(true), ...filters },
      notApplied: found.notApplied.map((words) => outgoing(words)),
      found: found.groups.map(({ themeId, quotes }) => ({
        themeId: themeId ?? undefined,
        quotes: quotes.map(shown),
      })),
    };
  },
});

export const countRows = defineTool({
  name: "count_rows",
  description:
    "Counts, in the whole file, the rows that meet the conditions, out of those that meet the filters.",
  arguments: countArguments,
  effect: "read",
  timeoutMs: TIMEOUT_MS,
  run: async (args, context: Context) =>
    context.compute(countTask, { material: await materialOf(context), question: context.goal ?? "", args }),
});

export const writeAnswer = defineTool({
  name: "write_answer",
  description: `Writes ${MARKDOWN_PATH} and ${ANSWER_PATH}. It cuts the quotes that you cite, and computes and prints the counts that you list.`,
  arguments: z.strictObject({
    answer: proseSchema
      .extend({
        counts: z
          .array(givenCountSchema)
          .max(8)
          .default([])
          .describe("The numbers to show, each as for count_rows."),
        filters: givenFiltersSchema
          .optional()
          .describe("What every cited row meets. Left out, they are the question's."),
      })
      .optional()
      .describe("Left out, the answer is made from the last search."),
  }),
  effect: "write",
  timeoutMs: TIMEOUT_MS,
  async run({ answer }, context: Context) {
    const found = foundSchema.parse(JSON.parse(await required(context, FOUND_PATH, searchRows.name)));
    const question = context.goal ?? "";
    const author: Author = answer
      ? { tier: "run", prose: answer, counts: answer.counts, filters: answer.filters }
      : await askOnce(context, question, found);
    const documents = await context.compute(composeTask, {
      material: await materialOf(context),
      question,
      found,
      author,
    });
    for (const [path, text] of Object.entries(documents)) context.workspace.write(path, text);
    return "The answer is written.";
  },
});

/** The second tier. Where there is no model, nothing for it to read, or no usable answer, the search stands. */
async function askOnce(
  { model, input, note, progress }: Context,
  question: string,
  found: Found,
): Promise<Author> {
  const quotes = found.groups.flatMap((group) => group.quotes);
  if (!model || !input.useModel) {
    if (isHard(question)) note("A search finds rows and counts words. It does not compare or explain them.");
    return { tier: "search", modelFailed: false };
  }
  if (quotes.length === 0) {
    note("The search found nothing, so the model was not asked.");
    return { tier: "search", modelFailed: false };
  }
  progress("Asking the model");
  const asked = await model.ask(
    answerQuestion({ question, language: languageOf([question]), notApplied: found.notApplied }, quotes),
  );
  if (asked.ok) return { tier: "call", prose: asked.answer };
  note("The model gave no answer that passed its checks, so the search's result stands.");
  return { tier: "search", modelFailed: true };
}
