import { diffArrays } from "diff";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString as textOf } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";
import type { Finding } from "@/server/runtime/contract";
import { type Analysis, type Backlog, REPORT_PATH } from "../documents";
import { oneLine } from "../publishing/markdown";
import { reportLines } from "../publishing/report";
import { factsIn, misstatement } from "./facts";

/** Past this many changed passages, aligning the two reports would take long and tell nothing more. */
const MOST_EDITS = 1_000;

/** A heading, paragraph or table row that states something. */
interface Passage {
  line: number;
  facts: string[];
}

/** Compares what the report states with what the other documents would make it state, passage by passage. */
export function checkReport(markdown: string, analysis: Analysis, backlog: Backlog): Finding[] {
  const lines = reportLines(analysis, backlog);
  const rendered = lines.map(({ text }) => text).join("\n");
  if (markdown === rendered) return [];
  const given = backlog.items.flatMap(({ title, problem, acceptanceCriteria }) => [
    title,
    problem,
    ...acceptanceCriteria,
  ]);
  const verbatim = new Set([backlog.summary, ...given].flatMap((text) => (text ? oneLine(text) : [])));
  const right = passagesOf(rendered, verbatim);
  const stated = passagesOf(markdown, verbatim);
  const keysOf = (passages: Passage[]) => passages.map(({ facts }) => JSON.stringify(facts));
  const changes = diffArrays(keysOf(right), keysOf(stated), { maxEditLength: MOST_EDITS });
  if (!changes)
    return [{ document: REPORT_PATH, message: "It is not the report of this analysis and backlog." }];

  const findings: Finding[] = [];
  let subject = "totals";
  const subjectOf = ({ line }: Passage) => lines[line - 1]?.subject ?? subject;
  let [missing, extra]: [Passage[], Passage[]] = [[], []];
  for (const { added, removed, count } of [...changes, { added: false, removed: false, count: 0 }]) {
    if (removed) missing = right.splice(0, count);
    else if (added) extra = stated.splice(0, count);
    else {
      for (let at = 0; at < Math.max(missing.length, extra.length); at += 1) {
        const [should, is] = [missing[at], extra[at]];
        if (should) subject = subjectOf(should);
        const problem = misstatement(is?.facts ?? [], should?.facts ?? []);
        const message = `For ${subject}, ${is ? `line ${is.line} of ` : ""}the report ${problem}.`;
        findings.push({ document: REPORT_PATH, subject, message });
      }
      [missing, extra] = [[], []];
      stated.splice(0, count);
      const last = right.splice(0, count).at(-1);
      if (last) subject = subjectOf(last);
    }
  }
  return findings;
}

/** A title or a model's prose, where it stands alone, is one fact, and so are a blockquote's words. */
function passagesOf(markdown: string, verbatim: Set<string>): Passage[] {
  function factsOf(node: Nodes, quoted: boolean): string[] {
    if (node.type === "tableRow") return node.children.flatMap((cell) => factsOf(cell, quoted));
    const text = oneLine(textOf(node));
    if (quoted) {
      const [from, to] = [Math.max(0, text.indexOf("“")), text.lastIndexOf("”") + 1 || text.length];
      return [...factsIn(text.slice(0, from)), text.slice(from, to), ...factsIn(text.slice(to))].filter(
        Boolean,
      );
    }
    const rank = (node.type === "heading" && /^\d+\. /.exec(text)?.[0]) || "";
    const rest = text.slice(rank.length);
    return [...factsIn(rank), ...(verbatim.has(rest) ? [rest] : factsIn(rest))];
  }
  function walk(node: Nodes, quoted: boolean): Passage[] {
    if ("children" in node && !["heading", "paragraph", "tableRow"].includes(node.type))
      return node.children.flatMap((child) => walk(child, quoted || node.type === "blockquote"));
    const facts = factsOf(node, quoted);
    return facts.length > 0 ? [{ line: node.position?.start.line ?? 0, facts }] : [];
  }
  return walk(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), false);
}
