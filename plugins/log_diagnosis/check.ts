import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { CheckContext, Finding } from "@/server/runtime/contract";
import { ANALYSIS_PATH, type Analysis, DIAGNOSIS_PATH, linesCited, parseAnalysis } from "./analysis";
import { citeTask } from "./browse";
import { factsTask } from "./findings/facts";
import { diagnosisOf } from "./writing/diagnosis";
import { proseFaults } from "./writing/prose";

type Fault = Omit<Finding, "document">;

/** Reads the log again for every quote and figure, and allows diagnosis.md to say nothing beyond them. */
export async function checkDiagnosis(context: CheckContext): Promise<Finding[]> {
  const { account, citations, ...stated } = parseAnalysis(context.document(ANALYSIS_PATH));
  const file = await context.source();
  const facts = await context.compute(factsTask, file);
  const lines = linesCited(facts, account);
  const actual: Analysis = { ...facts, account, citations: await context.compute(citeTask, { file, lines }) };

  const missing = lines.filter((line) => !actual.citations.some((each) => each.line === line));
  const faults: Fault[] = [
    ...missing.map((line) => ({ subject: `L${line}`, message: `The log has no line ${line}.` })),
    ...differences({ citations, ...stated }, { citations: actual.citations, ...facts }),
    ...(account ? proseFaults(account, actual) : []).map((message) => ({ subject: "account", message })),
  ];
  const findings = faults.map((fault) => ({ document: ANALYSIS_PATH, ...fault }));
  if (missing.length > 0) return findings;
  const departure = firstDeparture(context.document(DIAGNOSIS_PATH), diagnosisOf(actual));
  return departure ? [...findings, { document: DIAGNOSIS_PATH, ...departure }] : findings;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Each value that differs, under the id of the nearest thing that has one. */
function differences(stated: unknown, actual: unknown, path = "", subject?: string): Fault[] {
  if (isDeepStrictEqual(stated, actual)) return [];
  const id = [stated, actual]
    .map((each) => (isObject(each) ? each.id : undefined))
    .find((each) => typeof each === "string");
  if (isObject(stated) && isObject(actual)) {
    return Object.keys({ ...stated, ...actual }).flatMap((key) =>
      differences(stated[key], actual[key], path ? `${path}.${key}` : key, id ?? subject),
    );
  }
  const [claim, truth] = [stated, actual].map((value) => JSON.stringify(value) ?? "nothing");
  return [
    { subject: id ?? subject ?? path, message: `${path} is given as ${claim}, but the log gives ${truth}.` },
  ];
}

function firstDeparture(written: string, due: string): Fault | undefined {
  const [lines = [], dueLines = []] = [written, due].map((text) => text.trimEnd().split(/\r?\n/));
  const at = (lines.length > dueLines.length ? lines : dueLines).findIndex(
    (_, index) => lines[index] !== dueLines[index],
  );
  if (at === -1) return undefined;
  const quotedLine = /^ *(\d+): /.exec(dueLines[at] ?? "")?.[1];
  const [claim, truth] = [lines, dueLines].map((each) => JSON.stringify(each[at]) ?? "nothing");
  return {
    subject: quotedLine ? `L${quotedLine}` : `line ${at + 1}`,
    message: `Line ${at + 1} of the document reads ${claim}, but the log bears out ${truth}.`,
  };
}

const expectation = z.object({ line: z.int().positive().nullable() });

/** 1 if the expected line leads (null: that nothing does), and a half if it is only quoted. */
export async function scoreDiagnosis(context: CheckContext, expected: unknown): Promise<number | undefined> {
  if (expected === undefined) return undefined;
  const { line } = expectation.parse(expected);
  const { account, lead, citations } = parseAnalysis(context.document(ANALYSIS_PATH));
  const leading = account ? [account.leadLine] : (lead?.lines ?? [null]);
  if (leading.includes(line)) return 1;
  return citations.some((each) => each.line === line) ? 0.5 : 0;
}
