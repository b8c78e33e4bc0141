import { route } from "@/app/_server/route";
import { searchEventsSchema } from "@/server/workbench/shapes/outline";

export const GET = route(
  { summary: "Search a run's events", permission: "view", query: searchEventsSchema },
  ({ workbench, actor, params, request, query }) =>
    workbench.events.search(actor, params.id, query, request.signal),
);
