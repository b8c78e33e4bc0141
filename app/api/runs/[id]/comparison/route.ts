import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { runComparisonQuerySchema } from "@/server/workbench/shapes/run-comparisons";

export const GET = route("view", ({ workbench, actor, params, request }) => {
  const ids = { a: params.id, b: queryOf(request, runComparisonQuerySchema).with };
  return workbench.runComparisons.between(actor, ids, request.signal);
});
