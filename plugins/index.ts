import type { Plugin } from "@/server/runtime/contract";
import { codeChange } from "./code_change";
import { feedbackLens } from "./feedbacklens";
import { fileSummary } from "./file_summary";
import { logDiagnosis } from "./log_diagnosis";
import { techDesign } from "./tech_design";

/** The built-in plugins. The first is the one that the start page offers. */
export const plugins: Plugin[] = [feedbackLens, fileSummary, logDiagnosis, techDesign, codeChange];
