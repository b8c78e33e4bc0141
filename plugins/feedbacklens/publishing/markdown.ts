/** A line of the report, with the id of what it is about. */
export interface ReportLine {
  subject: string;
  text: string;
}
/** Lines with no blank one between them. */
export type Block = ReportLine[];

export const paragraph = (subject: string, text: string): Block => [{ subject, text }];

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

// GFM makes links of bare addresses, but not within code.
const ADDRESS = /((?:https?:\/\/|www\.)[^\s`|\\]*|[\w.+-]{1,64}@[\w-]{1,63}\.[\w.-]+)/i;
const MARKUP =
  /[`~]|\\(?![\p{L}\p{N}])|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?! )|&(?=#?\w{1,32};)|\](?=[(:])|(?<!\S)#(?=#*$)/gu;

/** Makes a user's or a model's text inert within a line, escaping only what Markdown would act on. */
export function inline(text: string): string {
  return oneLine(text)
    .split(ADDRESS)
    .map((part, index) => (index % 2 === 0 ? part.replace(MARKUP, "\\$&") : `\`${part}\``))
    .join("")
    .replace(/(?<!\\)``/g, "");
}

/** As `inline`, for text that opens a paragraph or a list item. */
export function opening(text: string): string {
  return inline(text)
    .replace(/^[-+>#[]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

export function table(
  header: { name: string; numeric?: boolean }[],
  rows: { subject: string; cells: string[] }[],
): Block {
  const line = (subject: string, cells: string[]) => ({
    subject,
    text: `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  });
  return [
    line(
      "totals",
      header.map(({ name }) => name),
    ),
    line(
      "totals",
      header.map(({ numeric }) => (numeric ? "--:" : "---")),
    ),
    ...rows.map(({ subject, cells }) => line(subject, cells)),
  ];
}
