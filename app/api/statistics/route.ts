import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { periodSchema } from "@/server/workbench/shapes/statistics";

export const GET = route<object>("view", ({ workbench, actor, request }) =>
  workbench.statistics.ofPeriod(actor, queryOf(request, periodSchema)),
);
