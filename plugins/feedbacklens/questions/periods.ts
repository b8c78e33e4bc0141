import { dateOf } from "../days";

/** Days since 1970-01-01, both included. */
export type Days = [first: number, last: number];

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|sept)`;
const YEAR = "((?:19|20)\\d\\d)";
const SMALL_NUMBERS = [
  "one一",
  "two二两",
  "three三",
  "four四",
  "five五",
  "six六",
  "seven七",
  "eight八",
  "nine九",
  "ten十",
  "eleven十一",
  "twelve十二",
];
export const NUMBER =
  "(\\d{1,3}|eleven|twelve|one|two|three|four|five|six|seven|eight|nine|ten|十[一二]|[一二两三四五六七八九十])";
const UNIT_DAYS: [RegExp, number][] = [
  [/day|天|日/i, 1],
  [/week|周|星期/i, 7],
  [/month|月/i, 30],
  [/quarter|季/i, 91],
  [/year|年/i, 365],
];
const RECENT_DAYS = 90;

export function numberOf(text: string): number {
  return /\d/.test(text)
    ? Number(text)
    : SMALL_NUMBERS.findIndex((names) => names.includes(text.toLowerCase())) + 1;
}

const dayOn = (year: number, month: number, day: number) => Date.UTC(year, month - 1, day) / 86_400_000;
const monthsFrom = (year: number, month: number, length = 1): Days => [
  dayOn(year, month, 1),
  dayOn(year, month + length, 0),
];
const monthOf = (name = "") => MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** The ways to name a period, the most exact first. "Last month" and the like count from the file's last day. */
export function periodPatterns(lastDay: number): [string, (parts: (string | undefined)[]) => Days][] {
  const [year = 0, month = 0] = dateOf(lastDay).split("-").map(Number);
  /** Without a year, a month is its latest in the file. */
  const yearOf = (given: string | undefined, wanted: number) =>
    given ? Number(given) : year - Number(wanted > month);
  const months = (given: string | undefined, first: number, length = 1) =>
    monthsFrom(yearOf(given, first), first, length);
  const day = (given: string | undefined, wanted: number, date?: string): Days => {
    const named = dayOn(yearOf(given, wanted), wanted, Number(date));
    return [named, named];
  };
  const lastDays = (length: number): Days => [lastDay - length + 1, lastDay];
  const lengthOf = (unit = "") => UNIT_DAYS.find(([pattern]) => pattern.test(unit))?.[1] ?? 1;
  const quarter = month - ((month - 1) % 3);
  return [
    [`${YEAR}-(\\d\\d)-(\\d\\d)`, ([y, m, d]) => day(y, Number(m), d)],
    [`(?:${YEAR} ?年 ?)?${NUMBER} ?月 ?(\\d\\d?) ?[日号]`, ([y, m = "", d]) => day(y, numberOf(m), d)],
    [`(\\d\\d?)(?:st|nd|rd|th)? ${MONTH}(?:,? ${YEAR})?`, ([d, m, y]) => day(y, monthOf(m), d)],
    [`${MONTH} (\\d\\d?)(?:st|nd|rd|th)?(?:,? ${YEAR})?`, ([m, d, y]) => day(y, monthOf(m), d)],
    [`${YEAR}-(0\\d|1[0-2])`, ([y, m]) => months(y, Number(m))],
    [
      `(?:the )?(?:last|past) ${NUMBER} (day|week|month|quarter|year)s?`,
      ([n = "", unit]) => lastDays(numberOf(n) * lengthOf(unit)),
    ],
    [
      `(?:最近|过去|近) ?${NUMBER} ?个?(天|日|周|星期|月|季度|年)内?`,
      ([n = "", unit]) => lastDays(numberOf(n) * lengthOf(unit)),
    ],
    ["(?:the last|(?:the )?past) (day|week|month|quarter|year)", ([unit]) => lastDays(lengthOf(unit))],
    ["(?:最近|过去|近)半年", () => lastDays(183)],
    ["(?:this|last) week|[本这上]周", () => lastDays(7)],
    ["this month|本月|这个月", () => monthsFrom(year, month)],
    ["last month|上个?月", () => monthsFrom(year, month - 1)],
    ["this quarter|本季度", () => monthsFrom(year, quarter, 3)],
    ["last quarter|上个?季度", () => monthsFrom(year, quarter - 3, 3)],
    [
      `(去|今)年 ?${NUMBER} ?月份?`,
      ([which, m = ""]) => monthsFrom(year - Number(which === "去"), numberOf(m)),
    ],
    ["this year|今年", () => monthsFrom(year, 1, 12)],
    ["last year|去年", () => monthsFrom(year - 1, 1, 12)],
    [`q([1-4])(?: (?:of )?${YEAR})?`, ([q, y]) => months(y, 3 * Number(q) - 2, 3)],
    [`(?:${YEAR} ?年)?第?([一二三四1-4])季度`, ([y, q = ""]) => months(y, 3 * numberOf(q) - 2, 3)],
    [`${MONTH},? (?:of )?${YEAR}`, ([m, y]) => months(y, monthOf(m))],
    [`(?:${YEAR} ?年 ?)?${NUMBER} ?月份?`, ([y, m = ""]) => months(y, numberOf(m))],
    // "May" is also a verb, and "Office 2019" a name.
    [
      `(?<=\\b(?:in|during|since|before|after|until|from|between|and|to|vs|versus|than|with) )${MONTH}`,
      ([m]) => months(undefined, monthOf(m)),
    ],
    [
      `(?<=\\b(?:in|during|since|before|after|until|from|between|and|to|vs|versus|than|with|of) )${YEAR}|${YEAR} ?年`,
      ([y, chinese]) => months(y ?? chinese, 1, 12),
    ],
    [
      "recently|lately|recent(?= (?:reviews|feedback|complaints|tickets))|最近|近期",
      () => lastDays(RECENT_DAYS),
    ],
  ];
}
