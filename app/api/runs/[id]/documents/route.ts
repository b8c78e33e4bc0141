import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { revisionQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.documents.manifest(actor, params.id, queryOf(request, revisionQuerySchema).revision),
);
