import { route } from "@/app/_server/route";
import { runComparisonQuerySchema } from "@/server/workbench/shapes/run-comparisons";

export const GET = route(
  { summary: "Compare two runs", permission: "view", query: runComparisonQuerySchema },
  ({ workbench, actor, params, request, query }) => {
    const ids = { a: params.id, b: query.with };
    return workbench.runComparisons.between(actor, ids, request.signal);
  },
);
