import type { Analysis } from "../documents";
import { type AnnotatedRow, type Corpus, rowOfStatement } from "../language/annotate";
import { type Draft, rowsOfTheme } from "../themes/draft";
import { accountFor, commonestKind, figuresOf, linesByTheme } from "./figures";
import type { Line } from "./rows-file";

/** Cuts every quote and counts every figure. The draft supplies only names and choices. */
export function buildAnalysis(corpus: Corpus, draft: Draft): { analysis: Analysis; lines: Line[] } {
  const ordered = draft.themes
    .map((theme) => ({ ...theme, rows: rowsOfTheme(theme) }))
    .sort((a, b) => a.role.localeCompare(b.role) || b.rows.size - a.rows.size);
  const lines = corpus.rows.map((row) =>
    lineOf(
      row,
      ordered.filter(({ rows }) => rows.has(row.row)).map(({ id }) => id),
    ),
  );
  const linesOf = linesByTheme(lines);
  const themes = ordered.map(({ id, name, role, evidenceIds }) => {
    const figures = figuresOf(linesOf([id]));
    return { id, name, role, kind: commonestKind(figures), ...figures, evidenceIds };
  });
  const rows = new Map(corpus.rows.map((row) => [row.row, row]));
  const evidence = [...new Set(themes.flatMap(({ evidenceIds }) => evidenceIds))].map((id) => {
    const owner = rows.get(rowOfStatement(id));
    const statement = owner?.statements.find((candidate) => candidate.id === id);
    if (!owner || !statement) throw new Error(`The draft cites ${id}, which the file does not hold.`);
    const { row, column, start, text } = statement;
    return { id, row, column, start, quote: text, rating: owner.rating, date: owner.date };
  });
  const { language, source, notes, boilerplate } = corpus;
  const [totals, accounting] = [figuresOf(lines), accountFor(lines, themes)];
  return {
    analysis: {
      schemaVersion: 1,
      language,
      method: draft.method,
      source,
      notes,
      boilerplate,
      totals,
      accounting,
      themes,
      evidence,
    },
    lines,
  };
}

export function lineOf(
  { row, text, kind, sentiment, rating, date, specific, unreadable }: AnnotatedRow,
  themeIds: string[],
): Line {
  const outcome = unreadable ? "failed" : text === "" ? "empty" : themeIds.length > 0 ? "themed" : "unthemed";
  return { row, outcome, themeIds, kind, sentiment, text, rating, date, specific };
}
