import { route } from "@/app/_server/route";
import { periodSchema } from "@/server/workbench/shapes/statistics";

export const GET = route(
  { summary: "Get the statistics of a period", permission: "view", query: periodSchema },
  ({ workbench, actor, query }) => workbench.statistics.ofPeriod(actor, query),
);
