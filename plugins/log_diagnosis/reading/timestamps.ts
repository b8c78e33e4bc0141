const DAY = 86_400_000;
const MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec";
const MONTH_NUMBERS = new Map(MONTHS.split("|").map((name, index) => [name, index + 1]));

const NAMED = `(?<month>${MONTHS})`;
const TIME = String.raw`(?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)(?<fraction>[.,]\d{1,9})?(?: (?<half>[AP]M)\b)?`;
const ZONE = String.raw`(?: ?(?<zone>Z\b|UTC\b|GMT\b|[+-][01]\d(?::?[0-5]\d)?(?!\d)))?`;

const FORMATS = [
  // ISO 8601, log4j, Go, nginx's errors
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d)[-/.](?<day>\d\d)(?:[T_]| {1,2})${TIME}${ZONE}`,
  // Access logs, Tomcat, Redis
  String.raw`(?<day>\d\d?)[-/ ]${NAMED}[-/ ](?<year>\d{4})[: ]${TIME}${ZONE}`,
  // java.util.logging
  String.raw`${NAMED} (?<day>\d\d?), (?<year>\d{4}) ${TIME}`,
  // syslog, Apache's errors
  String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) )?${NAMED} {1,2}(?<day>\d\d?) ${TIME}(?: (?<year>20\d\d)\b)?`,
  // glog, Android
  String.raw`(?<=^[IWEF]?)(?<year>\d{4})?(?<month>\d\d)-?(?<day>\d\d) ${TIME}`,
  String.raw`(?<either>\d\d?)(?<mark>[-/.])(?<other>\d\d?)[-/.](?<year>\d{4}),? ${TIME}${ZONE}`,
  // Spark
  String.raw`^(?<year>\d\d)/(?<month>\d\d)/(?<day>\d\d) ${TIME}`,
  String.raw`(?<=^\[?)${TIME}`,
  String.raw`(?<=^\[?)(?<epoch>1\d{9}(?:\d{3}){0,3}(?:\.\d{1,9})?)(?![\w.])`,
].map((format) => new RegExp(format));

// Further in, a date is part of the message. An access log's comes after an address and a user.
const LATEST_START = 64;
const LONGEST_STAMP = 45;

/** What a stamp far into the log can reveal about how to read them all. */
export interface Calendar {
  dayFirst: boolean;
  leapYear: boolean;
}

type Parts = Record<string, string | undefined>;

/** Reads one log's timestamps, in the file's order, as milliseconds on the clock of its first time zone. */
export class Clock {
  readonly revealed: Calendar;
  readonly met = {
    year: false,
    date: false,
    noYear: false,
    noDate: false,
    eitherOrder: false,
    monthFirst: false,
  };
  /** In minutes east of UTC, with null for a stamp that names none. */
  readonly zones = new Set<number | null>();
  private zone: number | undefined;
  private previous: number | undefined;
  private usual: { format: RegExp; index: number } | undefined;

  constructor(private readonly calendar: Calendar) {
    this.revealed = { ...calendar };
  }

  /** The line's time and the line without it, if it has one near its start. */
  take(text: string): { time: number; before: string; after: string } | undefined {
    const match = this.find(text.slice(0, LATEST_START + LONGEST_STAMP));
    const time = match?.groups && this.timeOf(match.groups);
    if (!match || time === undefined) return undefined;
    this.previous = time;
    return { time, before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) };
  }

  /** As the log's own clock would show it, with no part that the log does not give. */
  label(time: number): string {
    const [date = "", clock = ""] = new Date(time).toISOString().slice(0, -1).split("T");
    const day = `${MONTHS.split("|")[Number(date.slice(5, 7)) - 1]} ${Number(date.slice(8))}`;
    const parts = [this.met.year ? date : this.met.date && day, clock.replace(/\.000$/, ""), this.zoneName()];
    return parts.filter(Boolean).join(" ");
  }

  zoneName(): string | undefined {
    if (this.zone === undefined) return undefined;
    const distance = new Date(Math.abs(this.zone) * 60_000).toISOString().slice(11, 16);
    return this.zone === 0 ? "UTC" : `${this.zone > 0 ? "+" : "-"}${distance}`;
  }

  private find(head: string): RegExpExecArray | undefined {
    const asUsual = this.usual?.format.exec(head);
    if (asUsual && asUsual.index <= (this.usual?.index ?? 0)) return asUsual;
    let earliest: RegExpExecArray | undefined;
    for (const format of FORMATS) {
      const match = format.exec(head);
      if (!match || match.index >= (earliest?.index ?? LATEST_START)) continue;
      earliest = match;
      this.usual = { format, index: match.index };
    }
    return earliest;
  }

  private timeOf(parts: Parts): number | undefined {
    if (parts.epoch) {
      this.met.year = true;
      const digits = parts.epoch.replace(".", "").padEnd(13, "0");
      return Number(digits.slice(0, 13)) + this.shiftFrom(0);
    }
    const hour = parts.half ? (Number(parts.hour) % 12) + (parts.half === "PM" ? 12 : 0) : Number(parts.hour);
    const [minute, second] = [Number(parts.minute), Number(parts.second)];
    if (hour > 24 || minute > 59 || second > 60) return undefined;
    const milliseconds = parts.fraction ? Number(parts.fraction.slice(1, 4).padEnd(3, "0")) : 0;
    const sinceMidnight = ((hour * 60 + minute) * 60 + second) * 1000 + milliseconds;
    const midnight = this.midnightOf(parts, sinceMidnight);
    return midnight === undefined
      ? undefined
      : midnight + sinceMidnight + this.shiftFrom(minutesEast(parts.zone));
  }

  /** A missing day or year is the one that puts the entry nearest to the entry before. */
  private midnightOf(parts: Parts, sinceMidnight: number): number | undefined {
    if (!parts.day && !parts.either) {
      this.met.noDate = true;
      return Math.round(((this.previous ?? sinceMidnight) - sinceMidnight) / DAY) * DAY;
    }
    const [month, day] = this.monthAndDay(parts);
    if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31)) return undefined;
    this.met.date = true;
    if (parts.year) {
      this.met.year = true;
      return Date.UTC(Number(parts.year) + (parts.year.length === 2 ? 2000 : 0), month - 1, day);
    }
    this.met.noYear = true;
    if (month === 2 && day === 29) this.revealed.leapYear = true;
    // Of these two stand-ins, only the first has a February 29 among the twelve months that follow.
    const standIn = this.calendar.leapYear ? (month > 2 ? 2003 : 2004) : 2001;
    const midnight = Date.UTC(standIn, month - 1, day);
    const years = Math.round(((this.previous ?? midnight) - midnight) / (365.25 * DAY));
    return years === 0 ? midnight : Date.UTC(standIn + years, month - 1, day);
  }

  private monthAndDay({ month = "", day, either, other, mark }: Parts): [number, number] {
    if (!either) return [MONTH_NUMBERS.get(month) ?? Number(month), Number(day)];
    const [first, second] = [Number(either), Number(other)];
    this.met.eitherOrder = true;
    if (first > 12 || mark === ".") this.revealed.dayFirst = true;
    if (second > 12) this.met.monthFirst = true;
    return this.calendar.dayFirst ? [second, first] : [first, second];
  }

  private shiftFrom(zone: number | null): number {
    this.zones.add(zone);
    if (zone === null) return 0;
    this.zone ??= zone;
    return (this.zone - zone) * 60_000;
  }
}

function minutesEast(zone: string | undefined): number | null {
  if (!zone) return null;
  if (zone[0] !== "+" && zone[0] !== "-") return 0;
  const minutes = Number(zone.slice(1, 3)) * 60 + (zone.length > 3 ? Number(zone.slice(-2)) : 0);
  return zone[0] === "-" ? 0 - minutes : minutes;
}
