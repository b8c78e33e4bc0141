import { type Block, inline, paragraph } from "../markdown";
import type { Material } from "./material";

const NAMED_THEMES = 5;

/** What the file adds to the project's approved reports, if the run started from any. */
export function news({ analysis: { themes, labelledBy, totals }, say }: Material): Block[] {
  if (labelledBy.approved === 0 && !themes.some(({ origin }) => origin)) return [];
  const added = themes.filter(({ origin }) => origin === "new").map(({ name }) => inline(name));
  const named = added.slice(0, NAMED_THEMES);
  const sentences = [
    say.held(labelledBy.approved, totals.counted),
    say.newThemes(named, added.length - named.length),
  ];
  return [paragraph("totals", say.sentences(sentences))];
}
