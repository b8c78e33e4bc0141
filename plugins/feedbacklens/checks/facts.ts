import { oneLine } from "../publishing/markdown";
import { MONTHS, TERMS } from "../publishing/wording/terms";
import { brief } from "./differences";

const terms = Object.values(TERMS)
  .flatMap((groups) => Object.values(groups).flatMap((group) => Object.values(group)))
  .map((term) =>
    /^\w/.test(term) ? `\\b[${term[0]?.toUpperCase()}${term[0]?.toLowerCase()}]${term.slice(1)}\\b` : term,
  );
const FACT = new RegExp(
  ['“[^“”]*”|"[^"]*"', "\\d+(?:[.,]\\d+)*[%★]?", `\\b(?:${MONTHS.join("|")})\\b`, ...terms].join("|"),
  "g",
);

/** What a passage states, whatever its other words: its quotations, figures, months and terms, in order. */
export function factsIn(text: string): string[] {
  return oneLine(text).match(FACT) ?? [];
}

/** Where two passages first part, if they do. */
export function misstatement(stated: string[], right: string[]): string | undefined {
  const at = [...right, ""].findIndex((fact, place) => fact !== (stated[place] ?? ""));
  if (at === -1) return undefined;
  const [is, should] = [stated[at], right[at]].map((fact) => fact && brief(fact));
  if (!should) return `adds ${is}`;
  return is ? `has ${is} in place of ${should}` : `leaves out ${should}`;
}
