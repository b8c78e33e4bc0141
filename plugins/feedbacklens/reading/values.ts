const MONTH_NAMES = new Map(
  ["es", "de", "fr", "en"].flatMap((locale) =>
    (["long", "short"] as const).flatMap((month) => {
      const format = new Intl.DateTimeFormat(locale, { month, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index) => {
        const name = format
          .format(Date.UTC(2000, index, 15))
          .toLowerCase()
          .replace(".", "");
        return [name, index + 1] as const;
      });
    }),
  ),
);
const DAY_MS = 86_400_000;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

/** The calendar day that a cell shows, as YYYY-MM-DD. Its time and zone are ignored. */
export function parseDate(cell: string, dayFirst: boolean): string | null {
  const text = cell.trim().replace(/^'/, "").toLowerCase();
  if (text.length > 50) return null;
  const iso = /^(\d{4})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)(?!\d)|(\d\d)(\d\d)(?:$|t))/.exec(text);
  if (iso) return day(iso[1], iso[2] ?? iso[4], iso[3] ?? iso[5]);
  const numeric = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?:$|[ ,t])/.exec(text);
  if (numeric) return day(numeric[3], numeric[dayFirst ? 2 : 1], numeric[dayFirst ? 1 : 2]);
  if (/^1\d{9}(\d{3})?$/.test(text)) return dayOf(Number(text.padEnd(13, "0")));
  if (/^[34]\d{4}([.,]\d+)?$/.test(text)) return dayOf(EXCEL_EPOCH + Number.parseInt(text, 10) * DAY_MS);
  const words = text.replace(/\d\d?:\d\d(:\d\d)?|\s[+-]\d{4}/g, " ").match(/\p{L}+|\d+/gu) ?? [];
  const month = words.map((word) => MONTH_NAMES.get(word)).findLast(Boolean);
  const [dayOfMonth, year] = words.filter((word) => /^\d/.test(word));
  return month && words.length <= 7 ? day(year, String(month), dayOfMonth) : null;
}

function day(year = "", month = "", dayOfMonth = ""): string | null {
  const date = `${year.length === 2 ? "20" : ""}${year}-${month.padStart(2, "0")}-${dayOfMonth.padStart(2, "0")}`;
  const time = /^(19|20)\d\d-\d\d-\d\d$/.test(date) ? Date.parse(date) : Number.NaN;
  return !Number.isNaN(time) && dayOf(time) === date ? date : null;
}

function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** "4", "3,5", "4/5", "4 stars", "5 - Very satisfied" or "★★★★☆". */
export function parseNumber(cell: string): number | null {
  const text = cell
    .slice(0, 50)
    .normalize("NFKC")
    .trim()
    .replace(/^'|\uFE0F/g, "");
  if (/^[★⭐]+☆*$/u.test(text)) return text.replaceAll("☆", "").length;
  const match = /^\+?(\d{1,3}(?:[.,]\d+)?)(?:$| ?(?:\/ ?\d+$|out of|stars?$|[★⭐星分]|[-–(] ?\p{L}))/iu.exec(
    text,
  );
  return match?.[1] ? Number(match[1].replace(",", ".")) : null;
}

export function parseRating(
  cell: string,
  { scale, divisor }: { scale: number; divisor: number },
): number | null {
  const value = parseNumber(cell);
  if (value === null || value / divisor > scale) return null;
  // Five stars start at one; exporters write 0 for "not rated".
  return value === 0 && scale === 5 ? null : Math.round((value / divisor) * 10) / 10;
}

/** What exporters and people write for "nothing". */
export function isBlank(cell: string): boolean {
  return /^(?:|null|nan|#?n\/a|-+)$/i.test(cell.trim());
}

/** A number, date or code, which no column is named. */
export function isValue(cell: string): boolean {
  return (
    /^[\d\s.,:/+%$€-]*\d[\s%]*$/.test(cell.slice(0, 40)) ||
    parseDate(cell, true) !== null ||
    parseDate(cell, false) !== null
  );
}
