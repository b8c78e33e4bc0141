import type { Finding } from "@/server/runtime/contract";
import { type Analysis, BACKLOG_PATH, type Backlog, type Figures, ROWS_PATH } from "../documents";
import { figuresOf, linesByTheme, negativePercent, priorityOf, scoreOf } from "../publishing/figures";
import type { Line } from "../publishing/rows-file";
import { citationProblems } from "./analysis";
import { differences, repeated } from "./differences";
import { type Allowed, misstatements } from "./stated-figures";

export function figuresAllowed(figures: Figures & { score?: number }): Allowed {
  const { count, meanRating, lastDate, score = null } = figures;
  return {
    count: [count],
    rating: [meanRating],
    date: [lastDate],
    percent: [negativePercent(figures)],
    score: [score],
  };
}

/** Items cite real themes and their own evidence, their figures recompute, and they are in order. */
export function checkBacklog({ items, scoring }: Backlog, analysis: Analysis, lines: Line[]): Finding[] {
  const linesOf = linesByTheme(lines);
  const problemIds = new Set(analysis.themes.filter(({ role }) => role === "problem").map(({ id }) => id));
  const twice = repeated(items.map(({ id }) => id));
  const computed = items.map((item) => {
    const own = linesOf(item.themeIds);
    return {
      item,
      own,
      figures: { ...figuresOf(own), ...scoreOf(own, scoring, analysis.source.ratingColumn?.scale ?? 5) },
    };
  });
  const topScore = Math.max(...computed.map(({ figures }) => figures.score));
  return computed.flatMap(({ item, own, figures }, index) =>
    [
      ...(twice.includes(item.id) ? ["its id is used twice"] : []),
      ...item.themeIds
        .filter((id) => !problemIds.has(id))
        .map((id) => `it cites ${id}, which is no problem theme`),
      ...citationProblems(item.evidenceIds, analysis.evidence, own),
      ...differences(item, { ...figures, priority: priorityOf(figures.score, topScore, scoring) }, ROWS_PATH),
      ...misstatements(item.reason, figuresAllowed(figures)).map((problem) => `its reason ${problem}`),
      ...(figures.score > (computed[index - 1]?.figures.score ?? topScore)
        ? ["it is listed after an item with a lower score"]
        : []),
    ].map((problem) => ({
      document: BACKLOG_PATH,
      subject: item.id,
      message: `Item ${item.id}: ${problem}.`,
    })),
  );
}
