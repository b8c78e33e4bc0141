import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "List a run's work items", permission: "view" },
  ({ workbench, actor, params, request }) => workbench.workItems.list(actor, params.id, request.signal),
);
