import { isDate } from "./dates";

/** A number as a spreadsheet's scientific format writes it, "4.5E+00" or "4,5E+00"; otherwise undefined. */
function scientific(cell: string): number | undefined {
  return /^\d(?:[.,]\d+)?e[+-]?\d\d?$/i.test(cell) ? Number(cell.replace(",", ".")) : undefined;
}

/** "4", "3,5", "4/5", "4 stars", "5 - Very satisfied", "★★★★☆" or "-1"; otherwise NaN. */
export function parseScore(cell: string): number {
  const text = cell
    .slice(0, 50)
    .normalize("NFKC")
    .trim()
    .replace(/^'|\uFE0F/g, "");
  if (/^[-−]\d$/.test(text)) return -Number(text.slice(1));
  if (/^[★⭐]+☆*$/u.test(text)) return text.replaceAll("☆", "").length;
  const match =
    /^\+?(\d{1,3}(?:[.,]\d+)?)(?:$| ?(?:\/ ?\d+$|(?:out )?of |(?:stars?|sterne?|étoiles?|estrellas?)$|[★⭐星分]|[-–=:(] ?\p{L}))/iu.exec(
      text,
    );
  return scientific(text) ?? Number(match?.[1]?.replace(",", "."));
}

export interface Scale {
  scale: number;
  divisor: number;
}

/** The scale that a column's scores are on, if any. The top hundredth may be slips. */
export function scaleOf(scores: ArrayLike<number>, { outOfTen }: { outOfTen: boolean }): Scale | null {
  const values = Float64Array.from(scores)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const top = values[Math.floor(values.length * 0.99)];
  if (top === undefined || top > 100) return null;
  // Thumbs (0 or 1, -1 or 1), shares of 1 and scores either side of 0 are no stars.
  if ((top <= 1 && (values[0] ?? 1) < 1) || (top <= 2 && (values[0] ?? 0) < 0) || values.includes(-top))
    return null;
  if (top <= 5 && !outOfTen) return { scale: 5, divisor: 1 };
  if (top <= 7 && !outOfTen && values.length >= 30) return { scale: 7, divisor: 1 };
  if (top <= 10) return { scale: 10, divisor: 1 };
  return { scale: top <= 50 && values.every((value) => value < 0 || value % 5 === 0) ? 5 : 10, divisor: 10 };
}

/** The scale that tops out at `highest`, unless more scores lie above it than could be slips. */
export function scaleUpTo(highest: number, scores: Float64Array): Scale | null {
  const values = scores.filter((value) => !Number.isNaN(value));
  if (values.filter((value) => value > highest).length > values.length * 0.01) return null;
  return highest === 100 ? { scale: 10, divisor: 10 } : { scale: highest, divisor: 1 };
}

export function ratingOf(score: number, { scale, divisor }: Scale): number {
  // Only a scale of ten starts at 0; on others, exporters write 0 or -1 for "not rated".
  if (score < 0 || score / divisor > scale || (score === 0 && scale !== 10)) return Number.NaN;
  return Math.round((score / divisor) * 10) / 10;
}

const AMOUNT = /^([\p{L}\p{Sc}+ ]{0,5}?) ?(\d[\d.,' ’]*)([km万](?!\p{L}))? ?([^\d)]{0,12})$/iu;
const MULTIPLES: Record<string, number> = { k: 1e3, 万: 1e4, m: 1e6 };

function partsOf(cell: string) {
  const [, before = "", digits = "", multiple = "", after = ""] =
    AMOUNT.exec(cell.slice(0, 60).normalize("NFKC").trim().replace(/^'/, "")) ?? [];
  return { digits: digits.replace(/[' ’]/g, ""), multiple, unit: `${before}${after}`.trim() };
}

/** The mark that the digits alone show to be the decimal one. 1.234 and 1,234 show none. */
function evidentMark(digits: string): string | undefined {
  const [, whole = "", mark, fraction = ""] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  if (!mark || whole.includes(mark)) return undefined;
  return fraction.length !== 3 || !/^[1-9]\d{0,2}$/.test(whole) ? mark : undefined;
}

export function decimalMarkOf(cells: string[]): "." | "," | null {
  const marks = new Set(cells.map((cell) => evidentMark(partsOf(cell).digits)));
  return marks.has(".") ? "." : marks.has(",") ? "," : null;
}

/** "$1,200.50", "1.200,50 €", "1 200" or "1.2k". NaN for anything else, a negative amount too. */
export function parseAmount(cell: string, decimalMark: string | null): number {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  if (/^\d(?:\.\d+)?e\+?\d\d?$/i.test(cell)) return Number(cell);
  const { digits, multiple } = partsOf(cell);
  if (!digits) return Number.NaN;
  const mark = evidentMark(digits) ?? (digits.split(/[.,]/).length === 2 ? decimalMark : null);
  const plain = digits.replace(/[.,]/g, (found) => (found === mark ? "." : ""));
  return Number(plain) * (MULTIPLES[multiple.toLowerCase()] ?? 1);
}

/** The currency signs and codes that the cells carry. */
export function currenciesOf(cells: string[]): string[] {
  const signs = cells.flatMap((cell) => /\p{Sc}|\b[A-Z]{3}\b/u.exec(partsOf(cell).unit) ?? []);
  return [...new Set(signs)];
}

/** What exporters and people write for "nothing". */
export function isBlank(cell: string): boolean {
  return /^(?:|\(?null\)?|nan|#?n\/a|#(?:div\/0|value|ref|num|null|error)!|#name\?|\\N|[-–—]+)$/i.test(
    cell.trim(),
  );
}

/** A number, date or code, which no column is named. */
export function isValue(cell: string): boolean {
  return (
    /^[\d\s.,:/+%$€-]*\d[\s%]*$/.test(cell.slice(0, 40)) || scientific(cell) !== undefined || isDate(cell)
  );
}

/** Chinese, Japanese and Thai have no spaces, and a word to about two characters. */
export function wordCount(cell: string): number {
  const text = cell.slice(0, 300);
  const unspaced = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu)?.length ?? 0;
  return unspaced / 2 + text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length;
}

const REMARK =
  /[.!。！]$|\b(?:i|my|it|is|are|was|not|no|never|too|very|so|but|please|needs?|\w+n['’]t|cant|wont|love|hate|good|great|nice|best|bad|worst|awful|terrible|poor|slow|broken|crash\w*|fails?|waste)\b|[了很太不吗]/i;

/** Reads as something that a customer said, not as a column's name or an exporter's line. */
export function isRemark(cell: string): boolean {
  return REMARK.test(cell.slice(-300)) && !/\bno\.?$|^is[ _]/i.test(cell);
}
