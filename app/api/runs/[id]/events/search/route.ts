import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { searchEventsSchema } from "@/server/workbench/shapes/outline";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.events.search(actor, params.id, queryOf(request, searchEventsSchema), request.signal),
);
