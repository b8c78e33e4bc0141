import { parse } from "csv-parse/sync";

/** A line of the rows file, for a test to look at. */
export interface Line {
  row: number;
  outcome: string;
  themeIds: string[];
  kind: string;
  sentiment: string;
  text: string;
}

export function readLines(csv: string | Uint8Array): Line[] {
  return parse(csv, { bom: true, from: 2 }).map(
    ([row, outcome = "", themes = "", kind = "", sentiment = "", text = ""]) => {
      return { row: Number(row), outcome, themeIds: themes.match(/\S+/g) ?? [], kind, sentiment, text };
    },
  );
}
