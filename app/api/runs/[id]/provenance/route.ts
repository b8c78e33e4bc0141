import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { originQuerySchema } from "@/server/workbench/shapes/provenance";

export const GET = route<{ id: string }>("view", ({ workbench, actor, params, request }) =>
  workbench.provenance.origin(actor, params.id, queryOf(request, originQuerySchema).subject),
);
