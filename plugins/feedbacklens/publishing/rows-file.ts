import { stringify } from "csv-stringify/sync";
import { dateOf } from "../days";
import type { Outcome } from "../documents";
import { TextWriter } from "../rows/columns";
import { type Label, type Labels, labelAt, themeIdOf } from "../rows/labels";
import { known, type Rows, textOf } from "../rows/rows";

export const COLUMNS = [
  ...["row", "outcome", "theme_ids", "kind", "sentiment", "text", "rating", "date"],
  ...["set_aside", "grave", "burst"],
];
const BATCH = 1_000;

/** A row that holds only an exporter's boilerplate is set aside as empty, but its text is not blank. */
function outcomeOf({ aside, themes }: Label, text: string): Outcome {
  if (aside === "failed" || (aside === "empty" && text === "")) return aside;
  return themes.length > 0 ? "themed" : "unthemed";
}

/** Returns a function that gives a row's cells, in the order of `COLUMNS`. */
export function lineMaker(rows: Rows): (index: number, label: Label) => string[] {
  const dates = new Map([[Number.NaN, ""]]);
  return (index, label) => {
    const day = rows.day[index] ?? Number.NaN;
    const text = textOf(rows, index);
    if (!dates.has(day)) dates.set(day, dateOf(day));
    return [
      String(rows.number[index]),
      outcomeOf(label, text),
      label.themes.map(themeIdOf).join(" "),
      label.kind,
      label.sentiment,
      text,
      String(known(rows.rating, index) ?? ""),
      dates.get(day) ?? "",
      label.aside ?? "",
      label.grave ?? "",
      String(label.burst ?? ""),
    ];
  };
}

/** With a byte-order mark, without which Excel does not read UTF-8, and with no cell that runs as a formula. */
export function writeRowsFile(rows: Rows, labels: Labels): Uint8Array {
  const writer = new TextWriter();
  const lineOf = lineMaker(rows);
  // Excel cuts at semicolons in many countries, so text is quoted for those too.
  const options = { escape_formulas: true, record_delimiter: "\r\n", quoted_match: /[;\t\r\n]/ };
  writer.write(stringify([COLUMNS], { ...options, bom: true }));
  for (let start = 0; start < rows.count; start += BATCH) {
    const lines = Array.from({ length: Math.min(BATCH, rows.count - start) }, (_, offset) =>
      lineOf(start + offset, labelAt(labels, start + offset)),
    );
    writer.write(stringify(lines, options));
  }
  return writer.finish();
}
