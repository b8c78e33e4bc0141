import { sampleRecords } from "./delimited";
import { isKnownHeading } from "./headings";

const CANDIDATES = [",", "\t", ";", "|"];

/** The delimiter that cuts the first rows most evenly, or null if they are lines of plain text. */
export function detectDelimiter(body: string): string | null {
  const fits = CANDIDATES.map((delimiter) => ({ delimiter, fit: fitOf(body, delimiter) }));
  const best = fits.reduce((a, b) => (b.fit > a.fit ? b : a));
  return best.fit > 0 ? best.delimiter : null;
}

function fitOf(body: string, delimiter: string): number {
  const records = sampleRecords(body, delimiter);
  const start = records.findIndex((cells) => cells.length > 1);
  if (start === -1 || start > 20) return 0;
  const widths = records.slice(start).map((cells) => cells.length);
  const share = (test: (width: number) => boolean) => widths.filter(test).length / widths.length;
  const split = share((width) => width > 1);
  const evenness = Math.max(...widths.map((usual) => (usual > 1 ? share((width) => width === usual) : 0)));
  const opening = records.slice(0, start + 15);
  const headed = opening.some((cells) => cells.length > 1 && cells.some(isKnownHeading));
  // Under a lone "Feedback", commas and semicolons are the writers' own.
  if (!headed && opening.slice(0, start).flat().some(isKnownHeading)) return 0;
  const cutsATable = headed
    ? split >= 0.3
    : isPunctuation(body, delimiter)
      ? start === 0 && evenness > 0.9 && widths.length >= 5
      : split >= 0.7 && evenness >= 0.4 && widths.length > start;
  return cutsATable ? Number(headed) + evenness + split + Math.max(...widths) / 10_000 : 0;
}

/** Writers put a space after a comma; exporters never do. */
function isPunctuation(body: string, delimiter: string): boolean {
  if (delimiter !== "," && delimiter !== ";") return false;
  const lines = body
    .slice(0, 20_000)
    .split(/[\r\n]+/)
    .filter((line) => line.includes(delimiter));
  const cut = lines.filter((line) => line.replaceAll(`${delimiter} `, "").includes(delimiter));
  return cut.length < lines.length / 2;
}
