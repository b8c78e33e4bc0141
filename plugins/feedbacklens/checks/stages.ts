import type { Finding } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, ROWS_PATH } from "../documents";
import type { Ledger } from "../ranking/ledger";
import { stagesOf } from "../tracing/stages";
import { about, differences } from "./differences";

/** The rows file does not say what labelled a row, so only the sum of `labelledBy` can be held against it. */
export function checkStages({ stages, labelledBy }: Analysis, ledger: Ledger): Finding[] {
  const labelled = Object.values(labelledBy).reduce((sum, count) => sum + count, 0);
  return [
    ...about(ANALYSIS_PATH, "The file's", "stages", differences(stages, stagesOf(ledger), ROWS_PATH)),
    ...about(
      ANALYSIS_PATH,
      "The sum of",
      "labelledBy",
      differences(labelled, ledger.counted.length, ROWS_PATH),
    ),
  ];
}
