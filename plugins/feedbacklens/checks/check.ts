import {
  type CheckContext,
  defineTask,
  type Finding,
  InputError,
  type Source,
} from "@/server/runtime/contract";
import {
  ANALYSIS_PATH,
  analysisSchema,
  BACKLOG_PATH,
  backlogSchema,
  REPORT_PATH,
  ROWS_PATH,
} from "../documents";
import { digestOf } from "../publishing/digest";
import { type Line, readLines } from "../publishing/rows-file";
import { feedbackRows } from "../reading/feedback";
import { readTable } from "../reading/table";
import { checkAnalysis } from "./analysis";
import { checkBacklog } from "./backlog";
import { checkReport } from "./report";
import { outlineReport } from "./report-outline";
import { checkRows } from "./rows";

const MAX_ROW_FINDINGS = 20;

interface Texts {
  analysis: string;
  backlog: string;
  report: string;
  rows: string;
}

/** It guesses nothing and clusters nothing, so documents still verify after those methods change. */
export const checkTask = defineTask(
  "check",
  ({ source, texts }: { source: Source; texts: Texts }): Finding[] => {
    const analysis = analysisSchema.parse(JSON.parse(texts.analysis));
    const backlog = backlogSchema.parse(JSON.parse(texts.backlog));
    const findings: Finding[] = [];
    if (analysis.source.sha256 !== source.sha256) {
      const message = `It was made from a file with the SHA-256 ${analysis.source.sha256}, but the source's is ${source.sha256}.`;
      findings.push({ document: ANALYSIS_PATH, message });
    }
    let lines: Line[];
    try {
      lines = readLines(texts.rows);
    } catch (error) {
      return [
        ...findings,
        { document: ROWS_PATH, message: error instanceof Error ? error.message : String(error) },
      ];
    }
    try {
      const rows = feedbackRows(readTable(source, analysis.source.layout), analysis.source);
      findings.push(...checkAnalysis(analysis, lines, rows), ...capped(checkRows(lines, rows, analysis)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.push({
        document: ANALYSIS_PATH,
        message: `The source cannot be read as recorded. ${error.message}`,
      });
    }
    const report = outlineReport(texts.report);
    findings.push(
      ...checkBacklog(backlog, analysis, lines),
      ...checkReport(report.sections, analysis, backlog),
    );
    if (backlog.madeFrom !== digestOf(texts.analysis)) {
      findings.unshift({
        document: BACKLOG_PATH,
        message: `${ANALYSIS_PATH} has changed since write_backlog made this from it.`,
      });
    }
    if (report.madeFrom !== digestOf(texts.backlog)) {
      findings.unshift({
        document: REPORT_PATH,
        message: `${BACKLOG_PATH} has changed since write_report made this from it.`,
      });
    }
    return findings;
  },
);

function capped(findings: Finding[]): Finding[] {
  const more = findings.length - MAX_ROW_FINDINGS;
  return more <= 0
    ? findings
    : [
        ...findings.slice(0, MAX_ROW_FINDINGS),
        { document: ROWS_PATH, message: `${more} more faults like these.` },
      ];
}

export async function check({ source, document, compute }: CheckContext): Promise<Finding[]> {
  const texts = {
    analysis: document(ANALYSIS_PATH),
    backlog: document(BACKLOG_PATH),
    report: document(REPORT_PATH),
    rows: document(ROWS_PATH),
  };
  return compute(checkTask, { source: await source(), texts });
}
