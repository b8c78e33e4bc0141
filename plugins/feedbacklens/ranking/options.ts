import { z } from "zod";

const weight = (title: string, description: string) =>
  z
    .number()
    .min(0)
    .max(3)
    .default(1)
    .meta({ title, description: `${description} 0 ignores it; 2 counts it twice.`, group: "Score weights" });

export const rankingFields = {
  periodDays: z.int().min(1).max(36_500).optional().meta({
    title: "Days to rank on",
    description: "Leave empty for the last 90 days, or more if those hold little feedback.",
    group: "Period",
  }),
  periodEnd: z.iso.date().optional().meta({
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
