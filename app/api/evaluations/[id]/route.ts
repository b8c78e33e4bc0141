import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "Get an evaluation and its results", permission: "view" },
  ({ workbench, actor, params, request }) => workbench.evaluations.get(actor, params.id, request.signal),
);
