import type { Action, Analysis, Backlog, Kind, Scoring, Theme } from "../documents";
import { QUOTES_PER_THEME } from "../themes/draft";
import { commonestKind, figuresOf, linesByTheme, priorityOf, scoreOf } from "./figures";
import type { Line } from "./rows-file";
import { wordingFor } from "./wording";

const SCORING: Scoring = {
  kindWeights: { bug: 3, complaint: 2, request: 1.5, question: 1, praise: 0.5, other: 1 },
  priorityShares: { high: 0.5, medium: 0.2 },
};
const ACTIONS: Record<Kind, Action> = {
  bug: "fix",
  complaint: "investigate",
  request: "decide",
  question: "explain",
  praise: "investigate",
  other: "investigate",
};

/** What may be chosen about an item. Its figures and rank are always computed. */
export interface ItemChoice {
  themes: Theme[];
  title?: string;
  description?: string;
  action?: Action;
}

export function buildBacklog(
  analysis: Analysis,
  madeFrom: string,
  lines: Line[],
  choices: ItemChoice[],
): Backlog {
  const linesOf = linesByTheme(lines);
  const scale = analysis.source.ratingColumn?.scale ?? 5;
  const wording = wordingFor(analysis);
  const scored = choices
    .map(({ themes, title, description, action }) => {
      const themeIds = themes.map(({ id }) => id);
      const own = linesOf(themeIds);
      const figures = figuresOf(own);
      const kind = commonestKind(figures);
      return {
        title: title ?? themes[0]?.name ?? "",
        action: action ?? ACTIONS[kind],
        ...scoreOf(own, SCORING, scale),
        reason: wording.reason(figures, kind),
        description: description ?? null,
        ...figures,
        themeIds,
        evidenceIds: evidenceFrom(themes),
      };
    })
    .sort((a, b) => b.score - a.score);
  const items = scored.map(({ title, action, ...rest }, index) => ({
    id: `B${index + 1}`,
    title,
    action,
    priority: priorityOf(rest.score, scored[0]?.score ?? 0, SCORING),
    ...rest,
  }));
  return { schemaVersion: 1, madeFrom, summary: null, scoring: SCORING, items };
}

/** Each theme's best quote first, then each one's next. */
function evidenceFrom(themes: Theme[]): string[] {
  const ranked = themes.flatMap(({ evidenceIds }) => evidenceIds.map((id, rank) => ({ id, rank })));
  const most = Math.max(QUOTES_PER_THEME, ...themes.map(({ evidenceIds }) => evidenceIds.length));
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ id }) => id))].slice(0, most);
}
