import type { AnnotatedRow, Corpus } from "../language";
import { termsOf } from "../language/words";
import { topicsOf } from "./mentions";
import { groupBy, rankBy } from "./vectors";

/** A product is named in at least this share of its praise, and this often. */
const MIN_SHARE = 0.025;
const MIN_USES = 5;
const MAX_NAMES = 5;

/**
 * What people call the product in the middle of their praise: a proper name, or a noun that "this" often
 * comes before ("this browser"). Rows that share only such a word have nothing in common. In lower case.
 */
export function findProductNames({ rows }: Corpus): string[] {
  const praising = rows.filter(({ kind }) => kind === "praise");
  const uses = praising
    .flatMap(({ statements }) => statements)
    .flatMap(({ text }) => [...text.matchAll(/(?<=\b([a-z]{1,20}) )[A-Za-z]{2,20}\b/g)])
    .map(([word, before]) => ({
      word: word.toLowerCase(),
      proper: /[A-Z]/.test(word),
      pointed: before === "this",
    }));
  const least = Math.max(MIN_USES, MIN_SHARE * praising.filter(({ specific }) => specific).length);
  const names = [...groupBy(uses, ({ word }) => word)].filter(([word, all]) => {
    const share = (mark: "proper" | "pointed") => all.filter((use) => use[mark]).length / all.length;
    return (
      all.length >= least && termsOf(word).length > 0 && (share("proper") >= 0.35 || share("pointed") >= 0.05)
    );
  });
  return rankBy(names, ([, all]) => all.length)
    .slice(0, MAX_NAMES)
    .map(([word]) => word);
}

/** The rows as if these names were as empty as "app": "best browser ever" then says nothing specific. */
export function ignoring(names: string[], rows: AnnotatedRow[]): AnnotatedRow[] {
  const ignored = new Set(names.flatMap(termsOf));
  return rows.map((row) => {
    const statements = row.statements.map((statement) => {
      const terms = statement.terms.filter((term) => !ignored.has(term));
      if (terms.length === statement.terms.length) return statement;
      const says = statement.kind === "bug" || topicsOf([{ terms }]).length > 0;
      return { ...statement, terms, specific: statement.specific && says };
    });
    return { ...row, statements, specific: row.specific && statements.some(({ specific }) => specific) };
  });
}
