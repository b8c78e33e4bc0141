import { route } from "@/app/_server/route";
import { metricsSchema } from "@/server/runtime/events";

export const GET = route(
  { summary: "Get a run's metrics", permission: "view", answer: metricsSchema },
  ({ workbench, actor, params }) => workbench.runs.metrics(actor, params.id),
);
