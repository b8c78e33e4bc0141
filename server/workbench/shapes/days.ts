// Calendar days, written 2030-01-31, as someone in a given time zone counts them.
import { z } from "zod";

const DAY_MS = 24 * 60 * 60_000;

export const daySchema = z.iso
  .date({ abort: true })
  .refine((day) => day >= "1970" && day < "9999", "must be in a year from 1970 to 9998");

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine(isTimeZone, "must be a time zone, such as Europe/Paris");

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(dayReader(timeZone));
  } catch {
    return false;
  }
}

/** Gives the day on which a moment falls. Making one is slow, and using it is not. */
export function dayReader(timeZone: string): (at: number) => string {
  // Swedish writes dates as ISO does.
  return new Intl.DateTimeFormat("sv", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" })
    .format;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Both ends count. */
export function countDays(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

// Every zone's offset is a multiple of this.
const STEP_MS = 15 * 60_000;

/** The first moment of each day. It is searched for, since a change of the clocks may skip midnight. */
export function startsOf(days: string[], timeZone: string): Date[] {
  const dayAt = dayReader(timeZone);
  let offset = 0;
  return days.map((day) => {
    let start = Date.parse(day) + offset;
    while (dayAt(start) < day) start += STEP_MS;
    while (dayAt(start - STEP_MS) >= day) start -= STEP_MS;
    offset = start - Date.parse(day);
    return new Date(start);
  });
}
