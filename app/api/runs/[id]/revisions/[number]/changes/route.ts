import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { parseOrRefuse } from "@/server/workbench/api";
import { changesQuerySchema, revisionNumberSchema } from "@/server/workbench/shapes/revisions";

export const GET = route<{ id: string; number: string }>("view", ({ workbench, actor, params, request }) => {
  const until = parseOrRefuse(revisionNumberSchema, params.number, "revision");
  const { since } = queryOf(request, changesQuerySchema);
  return workbench.comparisons.between(actor, params.id, { since, until }, request.signal);
});
