import type { Finding } from "@/server/runtime/contract";
import { type Analysis, allItems, BACKLOG_PATH, type Backlog, type Item, ROWS_PATH } from "../documents";
import { reasonFor } from "../publishing/reasons";
import { wordingFor } from "../publishing/wording";
import { listOf, putFirst, type Ranked, rank } from "../ranking/score";
import type { Measurer } from "../ranking/standing";
import { about, differences, repeated } from "./differences";
import { factsIn, misstatement } from "./facts";
import { citationChecker, titleProblems } from "./quotes";

/** Items cite real themes and their own evidence, their figures recompute, and they are in order. */
export function checkBacklog(backlog: Backlog, analysis: Analysis, measure: Measurer): Finding[] {
  const { ledger } = measure;
  const all = allItems(backlog);
  const problems = analysis.themes.filter(({ role }) => role === "problem");
  const miscited = citationChecker(analysis, ledger.rows);
  const twice = repeated(all.flatMap(({ id, themeIds }) => [id, ...themeIds]));
  const { items: byScore, ended, closed } = rank(measure, all, backlog.weights);
  const first = backlog.items
    .slice(0, backlog.placed)
    .flatMap((item) => byScore.find(({ choice }) => choice === item) ?? []);
  const { items } = putFirst(byScore, first);
  const ranked = items.map(({ figures }) => figures);
  const say = wordingFor(analysis);

  function problemsOf(item: Item, figures: Ranked): string[] {
    const { id, themeIds, chosen, title } = item;
    const name = problems.find((theme) => theme.id === themeIds[0])?.name ?? title;
    const reason = misstatement(factsIn(item.reason), factsIn(reasonFor(figures, ranked, backlog, say)));
    const place = listOf(figures);
    return [
      ...[id, ...themeIds].filter((one) => twice.includes(one)).map((one) => `${one} is used twice`),
      ...themeIds
        .filter((one) => !problems.some((theme) => theme.id === one))
        .map((one) => `it cites ${one}, which is no problem theme`),
      ...miscited(item.evidenceIds, ledger.rowsOf(themeIds)),
      ...differences(
        item,
        { ...figures, ...(chosen.includes("action") && { action: item.action }) },
        ROWS_PATH,
      ),
      ...(chosen.includes("title") || title === name ? [] : [`its title is not its theme's name, "${name}"`]),
      ...titleProblems(title),
      ...(reason ? [`its reason ${reason}`] : []),
      ...(backlog[place].includes(item) ? [] : [`it belongs in "${place}"`]),
    ];
  }

  const rankOf = new Map(items.map(({ choice }, at) => [choice, at]));
  const isMisplaced = (item: Item) => {
    const previous = backlog.items[backlog.items.indexOf(item) - 1];
    return previous && (rankOf.get(previous) ?? 0) > (rankOf.get(item) ?? Number.POSITIVE_INFINITY);
  };
  const isMiscounted = ({ choice, figures }: (typeof items)[number]) =>
    Number(choice.count !== figures.count);
  return [...items, ...ended, ...closed]
    .sort((a, b) => isMiscounted(b) - isMiscounted(a))
    .flatMap(({ choice: item, figures }) =>
      about(BACKLOG_PATH, "Item", item.id, [
        ...problemsOf(item, figures),
        ...(isMisplaced(item) ? ["it is listed after an item that ranks lower"] : []),
      ]),
    );
}
