import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { inspectionQuerySchema } from "@/server/workbench/shapes/inspection";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.inspection.events(actor, params.id, queryOf(request, inspectionQuerySchema).events),
);
