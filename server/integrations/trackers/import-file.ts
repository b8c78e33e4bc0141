import { stringify } from "csv-stringify/sync";
import type { WorkItem } from "../../runtime/contract";
import { descriptionOf, type Source, titleOf } from "./issue";
import { JIRA_WIKI, LINEAR_MARKDOWN } from "./markup";

const LABEL = "runlens";
const PRIORITIES = { high: "High", medium: "Medium", low: "Low" };

type Columns = Record<string, (item: WorkItem, source: Source) => string>;

const FORMATS = {
  jira: {
    Summary: titleOf,
    "Issue Type": ({ kind }) => (kind === "bug" ? "Bug" : "Story"),
    Priority: ({ priority }) => (priority ? PRIORITIES[priority] : ""),
    Labels: () => LABEL,
    Description: (item, source) => descriptionOf(item, JIRA_WIKI, source),
  },
  linear: {
    Title: titleOf,
    Description: (item, source) => descriptionOf(item, LINEAR_MARKDOWN, source),
    Priority: ({ priority }) => (priority ? PRIORITIES[priority] : "No priority"),
    Labels: ({ kind }) => `${LABEL}, ${kind === "bug" ? "Bug" : "Feature"}`,
    Status: () => "Backlog",
    // Without the column, its importer lists a user with no name.
    Assignee: () => "",
  },
} satisfies Record<string, Columns>;

/** Every cell is quoted, since some spreadsheets would start a new one, and so a formula, at a semicolon. */
export function importFile(tracker: keyof typeof FORMATS, items: WorkItem[], source: Source): string {
  const columns: Columns = FORMATS[tracker];
  const rows = items.map((item) => Object.values(columns).map((cell) => cell(item, source)));
  return stringify([Object.keys(columns), ...rows], {
    quoted: true,
    escape_formulas: true,
    record_delimiter: "windows",
  });
}
