import { route } from "@/app/_server/route";
import { inspectionQuerySchema } from "@/server/workbench/shapes/inspection";

export const GET = route(
  { summary: "Get whole events by their seq", permission: "view", query: inspectionQuerySchema },
  ({ workbench, actor, params, query }) => workbench.inspection.events(actor, params.id, query.events),
);
