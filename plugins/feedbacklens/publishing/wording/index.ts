import type { Analysis } from "../../documents";
import { chinese } from "./chinese";
import { english, type Wording } from "./english";

export type { Wording };

export function wordingFor(analysis: Analysis): Wording {
  return analysis.language === "zh" ? chinese(analysis) : english(analysis);
}
