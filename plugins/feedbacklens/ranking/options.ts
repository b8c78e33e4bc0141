import { z } from "zod";

const WEIGHT_RANGE = "Enter a weight from 0 to 3.";
const DAYS_RANGE = "Enter a whole number of days from 1 to 36,500.";

const weight = (title: string, description: string) =>
  z
    .number(WEIGHT_RANGE)
    .min(0, WEIGHT_RANGE)
    .max(3, WEIGHT_RANGE)
    .default(1)
    .meta({ title, description: `${description} 0 ignores it; 2 counts it twice.`, group: "Score weights" });

export const rankingFields = {
  periodDays: z.int(DAYS_RANGE).min(1, DAYS_RANGE).max(36_500, DAYS_RANGE).optional().meta({
    title: "Days to rank on",
    description: "Leave empty for the last 90 days, or more if those hold little feedback.",
    group: "Period",
  }),
  periodEnd: z.iso.date("Enter a date such as 2025-07-31.").optional().meta({
    title: "Last day",
    description: "As 2025-07-31. Leave empty for the file's last date.",
    group: "Period",
  }),
  reachWeight: weight("Reach", "How many people raise it."),
  severityWeight: weight("Severity", "Whether it is a grave report, a fault, a complaint or a wish."),
  ratingWeight: weight("Rating", "How far below the others its writers rate."),
  trendWeight: weight("Trend", "Whether it is rising or falling."),
  revenueWeight: weight("Revenue", "What its customers pay, if the file says."),
};

export const rankingOptionsSchema = z.object(rankingFields);
export type RankingOptions = z.infer<typeof rankingOptionsSchema>;
