import type { Tone } from "@/components/ui/badge";
import type { Action, Kind, Priority } from "../documents";

export const KINDS: Record<Kind, { label: string; colour: string }> = {
  bug: { label: "Bug", colour: "bg-chart-1" },
  complaint: { label: "Complaint", colour: "bg-chart-2" },
  request: { label: "Request", colour: "bg-chart-3" },
  question: { label: "Question", colour: "bg-chart-4" },
  praise: { label: "Praise", colour: "bg-chart-5" },
  other: { label: "Other", colour: "bg-line-strong" },
};

export const ACTIONS: Record<Action, string> = {
  fix: "Fix",
  investigate: "Investigate",
  decide: "Decide",
  explain: "Explain",
};

export const PRIORITIES: Record<Priority, { label: string; tone: Tone }> = {
  high: { label: "High", tone: "danger" },
  medium: { label: "Medium", tone: "warning" },
  low: { label: "Low", tone: "neutral" },
};

// The documents' dates are calendar days, which must not shift with the reader's time zone.
const day = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

export function formatDay(date: string): string {
  return day.format(new Date(date));
}

/** The rating and the date of a row, as far as it has them. */
export function rowFacts(
  { rating, date }: { rating: number | null; date: string | null },
  scale = 5,
): string[] {
  const rated = rating !== null && (scale === 5 ? `${rating}★` : `${rating} of ${scale}`);
  return [rated, date && formatDay(date)].filter((fact) => typeof fact === "string");
}
