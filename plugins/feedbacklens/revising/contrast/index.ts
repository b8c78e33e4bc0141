// What differs between the conclusions of two runs.
import { type Contrast, defineTask } from "@/server/runtime/contract";
import type { Analysis } from "../../documents";
import { figure } from "../../publishing/wording/numbers";
import { type Findings, type Matched, match } from "./matching";
import { contrastRows } from "./moves";
import { contrastRanks } from "./ranks";
import { contrastThemes } from "./themes";

export const contrastTask = defineTask("contrast", (findings: { a: Findings; b: Findings }): Contrast[] => {
  const matched = match(findings);
  return [
    ...contrastBasis(matched),
    contrastThemes(matched),
    ...contrastRanks(matched),
    contrastRows(matched),
  ];
});

/** Much of this is the server's choice, so it does not show in what a run was given. */
const BASIS: Record<string, (analysis: Analysis) => string> = {
  "Grouped by": ({ method: { grouping, model } }) => (model ? `${grouping} (${model})` : grouping),
  "Text columns": ({ source }) => source.textColumns.map(({ name }) => name).join(", "),
  "Rows counted": ({ totals }) => figure(totals.counted),
  "Ranked on": ({ period }) => (period ? `${period.from} to ${period.to}` : "the whole file"),
};

function contrastBasis({ a, b }: Matched): Contrast[] {
  const differences = Object.entries(BASIS)
    .map(([label, show]) => ({ label, a: { text: show(a.analysis) }, b: { text: show(b.analysis) } }))
    .filter((fact) => fact.a.text !== fact.b.text);
  const summary = "The two analyses were made differently, which may explain what follows.";
  return differences.length > 0 ? [{ title: "Method", summary, differences }] : [];
}
