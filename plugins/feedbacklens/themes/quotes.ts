import type { Statement } from "../language/annotate";
import { weightOf } from "../language/sentences";

const CANDIDATES = 200;

/** Typical sentences that say enough to stand alone, each from another row and in other words. */
export function chooseQuotes(members: Statement[], count: number): Statement[] {
  const candidates = members
    .filter(({ quotable }) => quotable)
    .slice(0, CANDIDATES)
    .map((statement, rank, all) => ({
      statement,
      merit:
        Math.min(weightOf(statement.text), 70) / 70 -
        rank / all.length -
        (/^\p{Ll}/u.test(statement.text) ? 0.1 : 0),
    }));
  const chosen: Statement[] = [];
  while (chosen.length < count) {
    const [best] = candidates
      .filter(({ statement }) =>
        chosen.every(({ row, text }) => row !== statement.row && text !== statement.text),
      )
      .map(({ statement, merit }) => ({
        statement,
        merit: merit - Math.max(0, ...chosen.map((other) => overlap(statement, other))),
      }))
      .sort((a, b) => b.merit - a.merit);
    if (!best) break;
    chosen.push(best.statement);
  }
  return chosen;
}

function overlap(a: Statement, b: Statement): number {
  const all = new Set([...a.terms, ...b.terms]).size;
  return (new Set(a.terms).size + new Set(b.terms).size - all) / Math.max(1, all);
}
