import type { Finding } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, SAMPLE_SIZE } from "../documents";
import { accuracyOf, drawSample } from "../ranking/accuracy";
import type { Ledger } from "../ranking/ledger";
import { indexOfRow } from "../rows/rows";
import { about, differences, repeated } from "./differences";

/** The figures follow from the verdicts and, until rows change theme, the verdicts are of the rows drawn. */
export function checkAccuracy({ accuracy, themes }: Analysis, ledger: Ledger): Finding[] {
  if (!accuracy) return [];
  const { verdicts, population } = accuracy;
  const rows = verdicts.map(({ row }) => row);
  const computed = accuracyOf(ledger, themes, accuracy);
  const size = Math.min(SAMPLE_SIZE, population);
  const sample = drawSample(
    ledger,
    themes,
    verdicts.filter(({ moved }) => moved),
  );
  const drawn = {
    population: sample.population,
    verdicts: sample.drawn.map(({ row, themeId }) => ({ row, themeId })),
  };
  return about(ANALYSIS_PATH, "The measured", "accuracy", [
    ...differences(accuracy, computed, "a recount"),
    ...(rows.length === size ? [] : [`it has ${rows.length} verdicts in place of ${size}`]),
    ...repeated(rows).map((row) => `row ${row} is judged twice`),
    ...rows
      .filter((row) => indexOfRow(ledger.rows, row) === undefined)
      .map((row) => `row ${row} is no data row of the source`),
    ...(computed.regrouped ? [] : differences(accuracy, drawn, "the draw")),
  ]);
}
