import { type Checkout, escapeMarkdown, type Listing } from "@/server/runtime/contract";
import { type Citation, nameOf } from "./citations";

export const CITED_CODE_PATH = "cited_code.md";

const MOST_CITATIONS = 60;
const MOST_LINES = 30;
const LINE_CHARACTERS = 300;
const NUMBERED = `NR > to { exit } NR >= from { printf "%5d  %s\\n", NR, substr($0, 1, ${LINE_CHARACTERS}) }`;

/** The lines that a design cites, cut from the checkout, so that a reviewer sees them and not the agent's word. */
export async function citedCode(checkout: Checkout, { repository, commit }: Listing, citations: Citation[]) {
  const parts = [
    "# Cited code",
    `The lines that the draft cites, as they are in ${escapeMarkdown(repository)} at commit ${commit}. Each shows up to ${MOST_LINES} lines.`,
  ];
  for (const citation of citations.slice(0, MOST_CITATIONS)) {
    const [from = 1, to = from] = citation.lines ?? [];
    const last = Math.min(to, from + MOST_LINES - 1);
    const { output } = await checkout.run([
      ...["sh", "-c", 'git cat-file blob "$1" | awk -v from="$2" -v to="$3" "$4"', "cite"],
      ...[`${commit}:${citation.path}`, String(from), String(last), NUMBERED],
    ]);
    // Indented, since no text can end such a block early.
    const block = output
      .trimEnd()
      .split(/\r\n?|\n/)
      .map((line) => `    ${line}`);
    parts.push(`## ${escapeMarkdown(nameOf(citation))}`, block.join("\n"));
  }
  if (citations.length > MOST_CITATIONS)
    parts.push(`${citations.length - MOST_CITATIONS} more are not shown.`);
  return `${parts.join("\n\n")}\n`;
}
