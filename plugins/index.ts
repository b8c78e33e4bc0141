import type { Plugin } from "@/server/runtime/contract";
import { feedbackLens } from "./feedbacklens";
import { fileSummary } from "./file_summary";
import { logDiagnosis } from "./log_diagnosis";

/** The built-in plugins. The first is the one that the start page offers. */
export const plugins: Plugin[] = [feedbackLens, fileSummary, logDiagnosis];
