import pLimit from "p-limit";
import type { ToolContext, ToolModel } from "@/server/runtime/contract";
import type { Analysis, Item, ItemWording } from "../documents";
import { nameKey } from "../themes/names";
import { proseFault } from "../tools/prose";
import { CALLS_AT_ONCE, WORDED_ITEMS } from "./budget";
import { again, outgoing, wordingQuestion } from "./prompts";

const QUOTES = 5;
const QUOTE_BYTES = 300;

/** With the key of the call that gave it. */
type Worded = ItemWording & { key: string };
type Unworded = Pick<Item, "id" | "action" | "themeIds" | "evidenceIds">;

/**
 * The model's words for the first items, by item id, in the analysis's language. An item is left out, and
 * so keeps its theme's name, if every answer was unusable or stated what the quotes do not.
 */
export async function wordItems(
  { model, progress, note }: Pick<ToolContext<unknown>, "model" | "progress" | "note">,
  analysis: Analysis,
  items: Unworded[],
): Promise<Map<string, Worded>> {
  const wordings = new Map<string, Worded>();
  // A model that could not find the themes is not trusted with the words either.
  if (!model || analysis.method.grouping !== "model") return wordings;
  const top = items.slice(0, WORDED_ITEMS);
  let done = 0;
  const answers = await pLimit(CALLS_AT_ONCE).map(top, async (item) => {
    const wording = await wordItem(model, analysis, item);
    done += 1;
    progress("Wording the backlog", done / top.length);
    return { item, wording };
  });
  const titles = new Set<string>();
  for (const { item, wording } of answers) {
    if (!wording || titles.has(nameKey(wording.title))) continue;
    titles.add(nameKey(wording.title));
    wordings.set(item.id, wording);
  }
  if (wordings.size < top.length) {
    note(
      `The model gave no usable wording for ${top.length - wordings.size} of the top ${top.length} items, which keep their themes' names.`,
    );
  }
  return wordings;
}

async function wordItem(model: ToolModel, analysis: Analysis, item: Unworded): Promise<Worded | null> {
  const themes = analysis.themes
    .filter(({ id }) => item.themeIds.includes(id))
    .map(({ name }) => outgoing(name));
  const quotes = item.evidenceIds
    .slice(0, QUOTES)
    .flatMap((wanted) => analysis.evidence.find(({ id }) => id === wanted) ?? [])
    .map(({ quote, translation }) => outgoing(translation ?? quote, QUOTE_BYTES));
  const faultOf = proseFault([...themes, ...quotes]);
  const check = ({ title, problem, acceptanceCriteria }: ItemWording) =>
    [
      faultOf("title", title),
      faultOf("problem", problem),
      ...acceptanceCriteria.map((criterion) => faultOf("acceptance criterion", criterion)),
    ].find(Boolean);

  const question = { ...wordingQuestion({ themes, action: item.action, quotes }, analysis.language), check };
  const first = await model.ask(question);
  const final = first.ok ? first : await model.ask(again(question, first.message));
  return final.ok ? { ...final.answer, key: final.key } : null;
}
